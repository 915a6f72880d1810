(** * Marginals, and the independence in a product of two factors

    The last theorem here, [independent_of_split], is behind every soundness proof. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** [sets] proves an inclusion or an equation between sets by a truth table. It uses the
    inclusions and the disjointness that stand before the goal as premises. *)
Lemma disjoint_at (T : finType) (A B : {set T}) v : [disjoint A & B] -> ~~ ((v \in A) && (v \in B)).
Proof. by move/pred0P/(_ v) => /= ->. Qed.

Lemma subset_at (T : finType) (A B : {set T}) v : A \subset B -> (v \in A) ==> (v \in B).
Proof. by move=> /subsetP AB; apply/implyP/AB. Qed.

Ltac sets :=
  let v := fresh "v" in
  rewrite /disjoint_sets /= ?andbT -?andbA;
  repeat (case/andP || let premise := fresh "premise" in move=> premise);
  first [apply/subsetP => v | apply/setP => v | rewrite -setI_eq0; apply/eqP/setP => v];
  repeat match goal with
  | H : is_true [disjoint _ & _] |- _ => move: (disjoint_at v H); clear H
  | H : is_true (_ \subset _) |- _ => move: (subset_at v H); clear H
  end;
  rewrite ?(in_setU, in_setI, in_setD, in_setC, in_set1, in_set0, in_setT);
  by repeat match goal with
  | |- context [v \in ?A] => case: (v \in A)
  | |- context [v == ?u] => case: (v == u)
  end.

Section Outcomes.
Variable V : variables.
Implicit Types (X Y : {set V}) (a b c : outcome V).

Definition first_outcome : outcome V := [ffun v => first_state v].

Lemma agreeP X a b : reflect (forall v, v \in X -> a v = b v) (agree X a b).
Proof. by apply: (iffP forall_inP) => H v /H /eqP. Qed.

Lemma agree_refl X a : agree X a a.
Proof. exact/agreeP. Qed.

Lemma agree_sym X a b : agree X a b = agree X b a.
Proof. by apply/agreeP/agreeP => H v /H. Qed.

Lemma agree_trans X a b c : agree X a b -> agree X a c = agree X b c.
Proof. by move/agreeP=> H; apply: eq_forallb_in => v /H ->. Qed.

Lemma agree_subset X Y a b : X \subset Y -> agree Y a b -> agree X a b.
Proof. by move=> /subsetP XY /agreeP H; apply/agreeP => v /XY /H. Qed.

Lemma agree_union X Y a b : agree (X :|: Y) a b = agree X a b && agree Y a b.
Proof.
apply/idP/andP => [H|[/agreeP HX /agreeP HY]]; last by apply/agreeP => v /setUP[/HX|/HY].
by split; apply: agree_subset H; rewrite ?subsetUl ?subsetUr.
Qed.

Lemma agree_all a b : agree setT a b = (a == b).
Proof. by apply/agreeP/eqP => [H|-> //]; apply/ffunP => v; rewrite H. Qed.

Lemma agree_one v a b : agree [set v] a b = (a v == b v).
Proof. by apply/agreeP/eqP => [-> //|H u /set1P ->]; rewrite ?set11. Qed.

Lemma agree_mix_inside X Y a b : Y \subset X -> agree Y (mix X a b) a.
Proof. by move=> /subsetP YX; apply/agreeP => v /YX vX; rewrite ffunE vX. Qed.

Lemma agree_mix_outside X Y a b : [disjoint Y & X] -> agree Y (mix X a b) b.
Proof. by move=> YX; apply/agreeP => v vY; rewrite ffunE (disjointFr YX vY). Qed.

End Outcomes.

Section Marginals.
Variables (R : realFieldType) (V : variables).
Implicit Types (X Y Z U W : {set V}) (a b c : outcome V) (P Q f g : outcome V -> R).

(** ** Scopes *)

Lemma depends_on_more X Y f : X \subset Y -> depends_on X f -> depends_on Y f.
Proof. by move=> XY H a b /(agree_subset XY) /H. Qed.

Lemma depends_on_both X Y f : depends_on X f -> depends_on Y f -> depends_on (X :&: Y) f.
Proof.
move=> onX onY a b /agreeP ab; rewrite -(onX _ _ (agree_mix_inside a b (subxx X))).
by apply/onY/agreeP => v vY; rewrite ffunE; case: ifP => // vX; rewrite ab // inE vX.
Qed.

Lemma depends_on_product (I : finType) (p : pred I) (phi : I -> outcome V -> R) X :
  (forall i, p i -> depends_on X (phi i)) -> depends_on X (fun a => \prod_(i | p i) phi i a).
Proof. by move=> H a b ab; apply: eq_bigr => i /H; apply. Qed.

Lemma marginal_depends_on P X : depends_on X (marginal P X).
Proof. by move=> a b ab; apply: eq_bigl => c; apply: agree_trans. Qed.

Lemma conditional_depends_on P X Z : depends_on (X :|: Z) (conditional P X Z).
Proof.
move=> a b ab; rewrite /conditional (marginal_depends_on P ab).
by rewrite (marginal_depends_on P (agree_subset (subsetUr X Z) ab)).
Qed.

(** ** Sums *)

Lemma eq_marginal P Q X a : P =1 Q -> marginal P X a = marginal Q X a.
Proof. by move=> PQ; apply: eq_bigr. Qed.

Lemma marginal_all P a : marginal P setT a = P a.
Proof. by apply: big_pred1 => b; rewrite agree_all eq_sym. Qed.

Lemma marginal_none P a : marginal P set0 a = \sum_b P b.
Proof. by apply: eq_bigl => b; apply/agreeP => v; rewrite inE. Qed.

(** A marginal at [a] is a marginal at any [b], once each term is read with [a]'s states on [X]. *)
Lemma marginal_shift f X a b : marginal f X a = marginal (fun c => f (mix X a c)) X b.
Proof.
rewrite /marginal (reindex_onto (mix X a) (mix X b)) /= => [|c /agreeP ac]; last first.
  by apply/ffunP => v; rewrite !ffunE; case vX: (v \in X); rewrite ?ac.
apply: eq_bigl => c; rewrite agree_sym agree_mix_inside //=.
apply/eqP/agreeP => [<- v vX|bc]; first by rewrite ffunE vX.
by apply/ffunP => v; rewrite !ffunE; case vX: (v \in X); rewrite ?bc.
Qed.

(** A factor that reads only the variables that stay comes out of the sum. *)
Lemma marginal_pull f g X a :
  depends_on X f -> marginal (fun b => f b * g b) X a = f a * marginal g X a.
Proof. by move=> H; rewrite /marginal mulr_sumr; apply: eq_bigr => b /H ->. Qed.

(** The sum rule: p(x) is the sum of p(x, y) over the states y, for [Y] apart from [X]. *)
Lemma sum_rule P X Y a : [disjoint X & Y] ->
  marginal P X a = \sum_(b | agree (~: Y) a b) marginal P (X :|: Y) b.
Proof.
move=> XY; rewrite /marginal (partition_big (fun c => mix Y c a) (agree (~: Y) a)) /=; last first.
  by move=> c _; rewrite agree_sym agree_mix_outside //; sets.
apply: eq_bigr => b ab; apply: eq_bigl => c.
have onX : agree X a b by apply: agree_subset ab; move: XY; sets.
rewrite agree_union (agree_trans _ onX); congr andb.
apply/eqP/idP => [<-|/agreeP bc]; first exact: agree_mix_inside.
apply/ffunP => v; rewrite ffunE; case: ifP => [/bc //|vY].
by apply: (agreeP _ _ _ ab); rewrite inE vY.
Qed.

(** A row that is sure of one state of [v] sums to 1. *)
Lemma sum_one_state v a c : \sum_(b | agree (~: [set v]) a b) (agree [set v] c b)%:R = 1 :> R.
Proof.
rewrite -[RHS](marginal_all (fun=> 1) (mix [set v] c a)) /marginal -(setUCr [set v]).
rewrite big_mkcond [RHS]big_mkcond; apply: eq_bigr => b _.
rewrite agree_union (agree_trans _ (agree_mix_inside c a (subxx _))).
by rewrite (agree_trans _ (agree_mix_outside c a _)); [do 2!case: agree | sets].
Qed.

Section Nonnegative.
Variable P : outcome V -> R.
Hypothesis nonnegative : forall a, 0 <= P a.

Lemma marginal_nonnegative X a : 0 <= marginal P X a.
Proof. exact: sumr_ge0. Qed.

Lemma marginal_at_least X a : P a <= marginal P X a.
Proof. by rewrite /marginal (bigD1 a) ?agree_refl //= ler_addl sumr_ge0. Qed.

Lemma marginal_zero X Y a : X \subset Y -> marginal P X a = 0 -> marginal P Y a = 0.
Proof. by move=> XY /psumr_eq0P H; apply: big1 => b /(agree_subset XY); apply: H. Qed.

End Nonnegative.

Lemma marginal_positive P X a : positive P -> 0 < marginal P X a.
Proof. by move=> H; apply: lt_le_trans (H a) (marginal_at_least _ _ _) => b; apply: ltW. Qed.

(** ** Independence *)

Lemma eq_independent P Q X Y Z : P =1 Q -> independent P X Y Z -> independent Q X Y Z.
Proof. by move=> PQ H a; rewrite /independent_at -!(eq_marginal _ _ PQ) H. Qed.

Lemma independent_sym P X Y Z : independent P X Y Z -> independent P Y X Z.
Proof. by move=> H a; rewrite /independent_at [Y :|: X]setUC H mulrC. Qed.

(** A constant, such as the partition function, changes no independence. *)
Lemma independent_scale P (s : R) X Y Z :
  independent P X Y Z -> independent (fun a => s * P a) X Y Z.
Proof. by move=> H a; rewrite /independent_at !(@marginal_pull (fun=> s)) // mulrACA H mulrACA. Qed.

(** Exchanging the parts of two outcomes on [U] permutes the pairs of outcomes. *)
Lemma sum_exchange U (p : outcome V -> outcome V -> bool) (F : outcome V -> outcome V -> R) :
  \sum_(x | p x.1 x.2) F x.1 x.2 =
  \sum_(x | p (mix U x.1 x.2) (mix U x.2 x.1)) F (mix U x.1 x.2) (mix U x.2 x.1).
Proof.
pose exchange (x : outcome V * outcome V) := (mix U x.1 x.2, mix U x.2 x.1).
suff twice : involutive exchange by rewrite (reindex_inj (inv_inj twice)).
by case=> b c; congr pair; apply/ffunP => v; rewrite !ffunE /=; case: (v \in U).
Qed.

(** Let [U] hold [X] and miss [Y]. If [P] is a factor on [U] and [Z], times a factor that misses
    [U], then X ⊥ Y | Z. Each side of the definition is a sum of [P b * P c] over pairs of
    outcomes, and the exchange on [U] takes the one sum to the other, term by term. *)
Lemma independent_of_product P f g U X Y Z :
  (forall a, P a = f a * g a) -> depends_on (U :|: Z) f -> depends_on (~: U :|: Z) g ->
  X \subset U -> [disjoint Y & U] -> independent P X Y Z.
Proof.
move=> product on_f on_g XU YU a; rewrite /independent_at /marginal !big_distrlr !pair_big /=.
rewrite (sum_exchange U (fun b c => agree _ a b && agree _ a c) (fun b c => P b * P c)).
have on_Z b c : agree Z a (mix U b c) && agree Z a (mix U c b) = agree Z a b && agree Z a c.
  apply/andP/andP => [] [/agreeP H /agreeP K];
  by split; apply/agreeP => v vZ; move: (H v vZ) (K v vZ); rewrite !ffunE; case: (v \in U).
have same_pairs b c : agree (X :|: Y :|: Z) a (mix U b c) && agree Z a (mix U c b) =
                      agree (X :|: Z) a b && agree (Y :|: Z) a c.
  rewrite !agree_union -andbA on_Z ![agree _ a (mix _ _ _)]agree_sym.
  rewrite (agree_trans _ (agree_mix_inside b c XU)) (agree_trans _ (agree_mix_outside b c YU)).
  by rewrite ![agree _ _ a]agree_sym andbACA.
apply: eq_big => [[b c] //|[b c] /=]; rewrite same_pairs !agree_union.
case/andP=> /andP[_ ab] /andP[_ ac].
have bc : agree Z b c by rewrite -(agree_trans _ ab).
have keeps b' c' : agree Z b' c' -> P (mix U b' c') = f b' * g c'.
  move=> /agreeP same; rewrite product; congr (_ * _); [apply: on_f | apply: on_g];
  by apply/agreeP => v; rewrite !inE ffunE; case: (v \in U) => //= /same.
by rewrite !keeps 1?agree_sym 1?[agree Z c b]agree_sym // !product mulrACA [g c * _]mulrC mulrACA.
Qed.

(** An independence among the variables [W] is a property of the marginal on [W]. *)
Lemma independent_of_marginal P W X Y Z : X :|: Y :|: Z \subset W ->
  independent (marginal P W) X Y Z -> independent P X Y Z.
Proof.
(* Summing the marginal counts each term once for each assignment to the other variables. *)
pose copies : R := marginal (fun=> 1) W (first_outcome V).
have count_copies c : marginal (fun=> 1) W c = copies := marginal_shift _ _ _ _.
have twice U a : U \subset W -> marginal (marginal P W) U a = copies * marginal P U a.
  move=> UW; rewrite /marginal (exchange_big_dep (agree U a)) /=; last first.
    by move=> b c ab /(agree_subset UW); rewrite (agree_trans _ ab).
  rewrite mulr_sumr; apply: eq_bigr => c ac; rewrite -(count_copies c) mulr_suml.
  apply: eq_big => b; rewrite ?mul1r // (agree_sym W c) andb_idl // => /(agree_subset UW) bc.
  by rewrite (agree_trans _ ac) agree_sym.
move=> inside H a; move: (H a); rewrite /independent_at !twice; try by move: inside; sets.
rewrite mulrACA [RHS]mulrACA; apply/mulfI/lt0r_neq0.
by rewrite mulr_gt0 // marginal_positive // => b; apply: ltr01.
Qed.

(** The same as [independent_of_product], once the variables outside [W] are summed out. *)
Theorem independent_of_split P f g W U X Y Z :
  (forall a, marginal P W a = f a * g a) -> depends_on (U :|: Z) f -> depends_on (~: U :|: Z) g ->
  X :|: Y :|: Z \subset W -> X \subset U -> [disjoint Y & U] -> independent P X Y Z.
Proof.
move=> product on_f on_g inside XU YU; apply: (independent_of_marginal inside).
exact: (independent_of_product product on_f on_g).
Qed.

End Marginals.
