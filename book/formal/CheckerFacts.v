(** * The rules that cite facts are sound: assumption and graphoid

    An independence in a context is a plain independence, once every outcome outside the context
    has been given the weight 0. So the graphoid rules of chapter 2 apply to it. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals Graphoids Trails Certificates Checker.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** ** From lists to sets *)

Section Lists.
Variables (n : nat) (V : spaces n).
Implicit Types xs ys : seq nat.

Lemma named_cat xs ys : named V (xs ++ ys) = named V xs :|: named V ys.
Proof. by apply/setP => v; rewrite !inE mem_cat. Qed.

Lemma named_within xs ys : within xs ys -> named V xs \subset named V ys.
Proof. by move=> /allP inside; apply/subsetP => v; rewrite !inE => /inside. Qed.

Lemma named_same xs ys : same xs ys -> named V xs = named V ys.
Proof. by case/andP=> xy yx; apply/eqP; rewrite eqEsubset !named_within. Qed.

Lemma named_apart xs ys : apart xs ys -> [disjoint named V xs & named V ys].
Proof. by move=> /allP out; rewrite disjoints_subset; apply/subsetP => v; rewrite !inE => /out. Qed.

Lemma named_uniq xs ys zs :
  uniq (xs ++ ys ++ zs) -> disjoint_sets [:: named V xs; named V ys; named V zs].
Proof.
rewrite !cat_uniq has_cat negb_or => /and5P[_ /andP[xy xz] _ yz _].
rewrite /disjoint_sets /= !andbT -andbA; apply/and3P.
by split; rewrite disjoint_sym named_apart // /apart all_predC.
Qed.

End Lists.

(** ** Keeping to a context *)

Section Restriction.
Variables (R : realFieldType) (V : variables) (P : outcome V -> R).
Variables (C : {set V}) (inside : pred (outcome V)).
Implicit Types X Y Z W : {set V}.
Hypothesis nonnegative : forall a, 0 <= P a.
Hypothesis reads_only : forall a b, agree C a b -> inside a = inside b.

Definition kept a := (inside a)%:R * P a.

Lemma kept_nonnegative a : 0 <= kept a.
Proof. by rewrite mulr_ge0 ?ler0n. Qed.

Lemma marginal_kept X a : C \subset X -> marginal kept X a = (inside a)%:R * marginal P X a.
Proof. by move=> CX; apply: marginal_pull => b c /(agree_subset CX) /reads_only ->. Qed.

Lemma independent_kept X Y Z : C \subset Z ->
  independent kept X Y Z <-> forall a, inside a -> independent_at P X Y Z a.
Proof.
move=> CZ; split=> H a; move: (H a).
all: rewrite /independent_at !marginal_kept ?(subset_trans CZ) ?subsetUr //.
  by case: (inside a) => //; rewrite !mul1r.
by case: (inside a); rewrite ?mul0r // !mul1r; apply.
Qed.

(** Intersection within the context. It is enough that p(y, z, w) is positive. *)
Lemma kept_intersect X Y W Z : C \subset Z -> disjoint_sets [:: X; Y; W] ->
  positive (marginal P (Y :|: (Z :|: W))) ->
  independent kept X Y (Z :|: W) -> independent kept X W (Z :|: Y) ->
  independent kept X (Y :|: W) Z.
Proof.
move=> CZ apart pos; apply: (independent_intersect kept_nonnegative apart) => a.
rewrite !marginal_kept //; last by move: CZ; sets.
by case: (inside a); rewrite ?mul0r // !mul1r => _; apply/lt0r_neq0/pos.
Qed.

End Restriction.

Section Facts.
Variables (R : realFieldType) (s : statement) (V : spaces (variable_count s)) (P : outcome V -> R).
Implicit Types (i j goal : independence) (g : graph) (a c : outcome V).
Hypothesis nonnegative : forall a, 0 <= P a.

Local Notation X_of i := (named V (left_side i)).
Local Notation Y_of i := (named V (right_side i)).
Local Notation C_of i := (named V (unzip1 (context i))).
Local Notation observed_in i := (named V (observed i)).

(** ** What an independence says *)

Lemma in_context_reads i a c : agree (C_of i) a c -> in_context i a = in_context i c.
Proof.
move=> /agreeP ac; apply: eq_in_all => pair listed; apply: eq_forallb => v.
by case: eqP => //= name; rewrite ac // inE name map_f.
Qed.

Lemma in_context_within i j a : within (context i) (context j) -> in_context j a -> in_context i a.
Proof. by move=> /allP ij /allP fits; apply/allP => pair /ij /fits. Qed.

Lemma named_context i j : within (context i) (context j) -> C_of i \subset C_of j.
Proof. by move=> /allP ij; apply/named_within/allP => v /mapP[pair /ij ? ->]; apply: map_f. Qed.

Lemma context_observed i : C_of i \subset observed_in i.
Proof. by rewrite named_cat subsetUr. Qed.

Lemma holds_at i : holds P (Independence i) <->
  forall a, in_context i a -> independent_at P (X_of i) (Y_of i) (observed_in i) a.
Proof.
rewrite named_cat; split=> [H a here|H c here a ac]; first exact: (H a here a (agree_refl _ _)).
by apply: H; rewrite (in_context_reads ac).
Qed.

Lemma holds_kept i : holds P (Independence i) <->
  independent (kept P (in_context i)) (X_of i) (Y_of i) (observed_in i).
Proof.
apply: iff_trans (holds_at i) (iff_sym _).
exact: (independent_kept P (@in_context_reads i) _ _ (context_observed i)).
Qed.

Lemma holds_everywhere i :
  independent P (X_of i) (Y_of i) (observed_in i) -> holds P (Independence i).
Proof. by move=> H; apply/holds_at => a _. Qed.

Lemma holds_swap i : holds P (Independence (swap i)) <-> holds P (Independence i).
Proof. by split=> /holds_kept /independent_sym H; apply/holds_kept. Qed.

(** ** Well-formed formulas *)

Lemma sides_disjoint i :
  well_formed s (Independence i) -> disjoint_sets [:: X_of i; Y_of i; observed_in i].
Proof. by case/and3P=> _ /named_uniq. Qed.

Lemma well_formed_swap i : well_formed s (Independence (swap i)) = well_formed s (Independence i).
Proof.
rewrite /well_formed /valid_independence /= /variables_in /= uniq_catCA !all_cat.
by congr andb; apply: andbCA.
Qed.

Lemma none_hidden i :
  well_formed s (Independence i) -> named V (variables_in i) \subset ~: named V (hidden_of s).
Proof.
case/andP=> /allP seen _; apply/subsetP => v; rewrite !inE => /seen.
by rewrite /visible /hidden_of; case: (model_of s) => //= m /andP[].
Qed.

(** A fact is well formed, and it holds. *)
Definition established f := well_formed s f /\ holds P f.

(** To prove a goal, you may prove it with its sides in either order. *)
Lemma goal_in_either_order (test : pred independence) goal :
  (forall i, well_formed s (Independence i) -> test i -> holds P (Independence i)) ->
  well_formed s (Independence goal) -> either_order test goal -> holds P (Independence goal).
Proof.
move=> H formed /orP[|swapped]; first exact: H.
by apply/holds_swap/H; rewrite ?well_formed_swap.
Qed.

(** And you may use a fact with its sides in either order. *)
Lemma fact_in_either_order (test : pred independence) i :
  established (Independence i) -> either_order test i ->
  exists2 j, established (Independence j) & test j.
Proof.
case=> formed H /orP[passes|passes]; first by exists i.
by exists (swap i) => //; split; [rewrite well_formed_swap | apply/holds_swap].
Qed.

(** ** The rule assumption *)

Lemma weakening_sound i j :
  established (Independence i) -> weakens_to i j -> holds P (Independence j).
Proof.
case=> /sides_disjoint/andP[/andP[XY _] _] /holds_kept H /and5P[XX YY cc ZZ inside].
have more : observed_in i \subset observed_in j.
  rewrite [observed_in i]named_cat subUset named_within //=.
  exact: subset_trans (named_context cc) (context_observed j).
apply/holds_at => a /(in_context_within cc); move: a.
apply/(independent_kept P (@in_context_reads i)); first exact: subset_trans (context_observed i) _.
apply: (independent_shrink (kept_nonnegative _ nonnegative) XY _ _ more _ H).
- exact: named_within.
- exact: named_within.
by rewrite -!named_cat -catA named_within.
Qed.

Lemma separation_entails g goal : established (IMap g) -> well_formed s (Independence goal) ->
  graph_separates s g goal -> holds P (Independence goal).
Proof.
case=> /andP[_ /and3P[/allP no_loop no_cycle _]] H /sides_disjoint apart /andP[on_nodes cut_off].
apply/holds_everywhere/H => //; first by rewrite -!named_cat -catA named_within.
case: (nilp _) cut_off => cut_off; [apply/d_separatedP | apply/separatedP] => //.
  by move=> u v; move/forallP/(_ u)/forallP/(_ v)/implyP: no_cycle.
split=> [u v|v]; first exact: orbC.
by rewrite /line orbb; apply/negP => /no_loop; rewrite eqxx.
Qed.

Theorem assumption_sound f goal : established f -> well_formed s (Independence goal) ->
  entails s f goal -> holds P (Independence goal).
Proof.
case: f => [i|g] fact; last exact: separation_entails.
by apply: goal_in_either_order => j _; apply: weakening_sound.
Qed.

(** ** The rule graphoid *)

Hypothesis visible_positive : only_positive s -> positive (marginal P (~: named V (hidden_of s))).

Lemma marginal_visible_positive (U : {set V}) :
  only_positive s -> U \subset ~: named V (hidden_of s) -> positive (marginal P U).
Proof.
move=> /visible_positive pos seen a; rewrite lt0r marginal_nonnegative // andbT.
by apply/eqP => /(marginal_zero nonnegative seen); apply/eqP/lt0r_neq0.
Qed.

(** A premise of the figure, in the terms of the goal. *)
Lemma premise_kept i goal extra : holds P (Independence i) ->
  same (context i) (context goal) -> same (given i) (given goal ++ extra) ->
  independent (kept P (in_context goal)) (X_of i) (Y_of i) (observed_in goal :|: named V extra).
Proof.
move=> /holds_at H /andP[forth back] /(named_same V) ZZ.
have CC : C_of i = C_of goal by apply/eqP; rewrite eqEsubset !named_context.
apply/(independent_kept P (@in_context_reads goal)); first by rewrite subsetU ?context_observed.
by move=> a /(in_context_within forth) /H; rewrite !named_cat ZZ CC named_cat setUAC.
Qed.

Lemma figure_sound rule i j goal : allowed s rule ->
  established (Independence i) -> established (Independence j) ->
  well_formed s (Independence goal) -> matches_figure rule i j goal -> holds P (Independence goal).
Proof.
move=> allows [_ Hi] [formed_j Hj] formed /and5P[ci cj Xi Xj /and3P[YW Zi Zj]].
move: (premise_kept Hi ci Zi) (premise_kept Hj cj Zj).
rewrite (named_same V Xi) (named_same V Xj) => first second; apply/holds_kept.
have sides : Y_of goal = Y_of i :|: Y_of j by rewrite -named_cat (named_same V YW).
rewrite sides; case: rule allows {Zi} first => allows first.
  apply: (independent_contract (kept_nonnegative _ nonnegative)) second.
  by rewrite -named_cat cats0 in first.
apply: (kept_intersect nonnegative (@in_context_reads goal) (context_observed goal)) first second.
  move: (sides_disjoint formed_j); rewrite (named_same V Xj) named_cat (named_same V Zj) named_cat.
  move: (X_of goal) (Y_of i) (Y_of j) (named V (given goal)) (C_of j) => X Y W Z C apart.
  by rewrite /disjoint_sets /= !andbT -andbA; apply/and3P; split; move: apart; sets.
apply: marginal_visible_positive allows (subset_trans _ (none_hidden formed)).
rewrite /variables_in 2![in X in _ \subset X]named_cat sides.
by move: (X_of goal) (Y_of i) (Y_of j) (observed_in goal) => X Y W Z; sets.
Qed.

Theorem graphoid_sound rule i j goal :
  established (Independence i) -> established (Independence j) ->
  well_formed s (Independence goal) -> graphoid s rule i j goal -> holds P (Independence goal).
Proof.
move=> Hi Hj formed /andP[allows /(fact_in_either_order Hi)[i' Hi']].
case/(fact_in_either_order Hj) => j' Hj'.
by apply: goal_in_either_order formed => goal'; apply: figure_sound.
Qed.

End Facts.
