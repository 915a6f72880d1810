(** * The rules that read the blocks left are sound: sum_out and split

    Throughout a proof, the product of the blocks left is a marginal of the joint. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals Certificates Checker CheckerFacts.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Functions.
Variables (R : realFieldType) (V : variables).
Implicit Types (X K U Z : {set V}) (f g : outcome V -> R).

(** A sum reads no variable that its terms do not read. *)
Lemma sum_depends_on X K f : depends_on X f -> depends_on X (marginal f K).
Proof.
move=> on_X a b /agreeP ab; rewrite (marginal_shift _ _ a b); apply: eq_bigr => c /agreeP bc.
by apply/on_X/agreeP => v vX; rewrite ffunE; case: ifP => // vK; rewrite ab ?bc.
Qed.

(** [f] is a function of [U] and [Z], times a function of [Z] and the variables outside [U]. *)
Definition falls_apart U Z f := exists inner outer,
  [/\ forall a, f a = inner a * outer a,
      depends_on (U :|: Z) inner & depends_on (~: U :|: Z) outer].

Lemma falls_apart_mul U Z f g :
  falls_apart U Z f -> falls_apart U Z g -> falls_apart U Z (fun a => f a * g a).
Proof.
move=> [f1 [f2 [Ef on_f1 on_f2]]] [g1 [g2 [Eg on_g1 on_g2]]].
exists (fun a => f1 a * g1 a), (fun a => f2 a * g2 a); split=> [a|a b ab|a b ab].
- by rewrite Ef Eg mulrACA.
- by rewrite (on_f1 a b) ?(on_g1 a b).
by rewrite (on_f2 a b) ?(on_g2 a b).
Qed.

Lemma falls_apart_product U Z (I : eqType) (list : seq I) (F : I -> outcome V -> R) :
  (forall k, k \in list -> falls_apart U Z (F k)) ->
  falls_apart U Z (fun a => \prod_(k <- list) F k a).
Proof.
elim: list => [|k list IH] each.
  by exists (fun=> 1), (fun=> 1); split=> // a; rewrite big_nil mulr1.
have rest := IH (fun l listed => each l (@mem_behead _ (k :: list) l listed)).
have [inner [outer [E ? ?]]] := falls_apart_mul (each k (mem_head _ _)) rest.
by exists inner, outer; split=> // a; rewrite big_cons E.
Qed.

Lemma falls_apart_piece U Z X f :
  depends_on X f -> [disjoint X & U] || (X \subset U :|: Z) -> falls_apart U Z f.
Proof.
move=> on_X /orP[] where_; [exists (fun=> 1), f | exists f, (fun=> 1)];
  split=> //; try by move=> a; rewrite ?mul1r ?mulr1.
all: by apply: depends_on_more on_X; move: where_; sets.
Qed.

End Functions.

Section Blocks.
Variables (R : realFieldType) (s : statement) (V : spaces (variable_count s)) (P : outcome V -> R).
Variable phi : block -> nat -> outcome V -> R.
Implicit Types (b : block) (remaining : seq block) (goal : independence) (a c : outcome V).

(** ** One block *)

Definition scope_of b := named V (heads b) :|: named V (inputs b).

Lemma weight_depends_on remaining b :
  admissible phi remaining -> b \in remaining -> depends_on (scope_of b) (weight phi b).
Proof.
move=> point /point[factors _]; apply: depends_on_product => k _.
apply: depends_on_more (proj1 (factors k)); apply/subsetP => v; rewrite !inE mem_filter => inside.
by case: (_ \in heads b) => //=; apply/flattenP; exists (nth [::] (scopes b) k); rewrite ?mem_nth.
Qed.

(** The scope of a normalizer is its block's inputs. *)
Lemma block_sum_depends_on remaining b :
  admissible phi remaining -> b \in remaining -> depends_on (named V (inputs b)) (block_sum phi b).
Proof.
move=> point /(weight_depends_on point) /(sum_depends_on (~: named V (heads b))) on_scope.
apply: depends_on_more (depends_on_both on_scope (@marginal_depends_on _ _ _ _)).
by rewrite /scope_of; move: (named V (heads b)) (named V (inputs b)) => H U; sets.
Qed.

Lemma product_nonnegative remaining a : admissible phi remaining -> 0 <= product_of phi remaining a.
Proof.
move=> point; rewrite /product_of big_seq; apply: prodr_ge0 => b /point[factors pos].
by rewrite divr_ge0 ?(ltW (pos a)) //; apply: prodr_ge0 => k _; case: (factors k).
Qed.

Lemma product_depends_on remaining (W : {set V}) : admissible phi remaining ->
  (forall b, b \in remaining -> scope_of b \subset W) -> depends_on W (product_of phi remaining).
Proof.
move=> point inside a c ac; apply: eq_big_seq => b listed.
have on_scope := agree_subset (inside b listed) ac.
rewrite (weight_depends_on point listed on_scope).
by rewrite (block_sum_depends_on point listed (agree_subset (subsetUr _ _) on_scope)).
Qed.

(** A block, divided by its sum, adds up to 1 over its heads. *)
Lemma block_sums_to_one b a : positive (block_sum phi b) ->
  marginal (fun c => weight phi b c / block_sum phi b c) (~: named V (heads b)) a = 1.
Proof.
move=> pos; rewrite -(mulfV (lt0r_neq0 (pos a))) [X in X / _]/block_sum /marginal mulr_suml.
by apply: eq_bigr => c ac; congr (_ / _); apply/esym/marginal_depends_on.
Qed.

(** ** The blocks left *)

(** The blocks left multiply to the marginal on [W], which holds their variables and the goal's. *)
Record blocks_left goal remaining (W : {set V}) : Prop := {
  still_admissible : admissible phi remaining;
  distinct_heads : uniq (flatten (map heads remaining));
  goal_inside : named V (variables_in goal) \subset W;
  blocks_inside : forall b, b \in remaining -> scope_of b \subset W;
  is_marginal : marginal P W =1 product_of phi remaining }.

(** ** The rule sum_out *)

Hypothesis fit : has_states s -> forall v : V, #|state v| = size (states_of s (nat_of_ord v)).

(** To sum over a variable with only one state is to do nothing. *)
Lemma excused_changes_nothing goal xs a c :
  agree (~: named V [seq v <- xs | ~~ excused s goal v]) a c = agree (~: named V xs) a c.
Proof.
apply/agreeP/agreeP => H v; rewrite !inE ?mem_filter => outside.
  by apply: H; rewrite !inE mem_filter (negbTE outside) andbF.
case/nandP: outside => [/negPn/and3P[_ /fit count /eqP one]|outside]; last by rewrite H // !inE.
by apply/fintype_le1P; rewrite count one.
Qed.

Lemma remove_block goal b remaining W : blocks_left goal remaining W -> b \in remaining ->
  removable s goal b (rem b remaining) -> exists W', blocks_left goal (rem b remaining) W'.
Proof.
case=> point distinct goal_in blocks_in product listed /andP[].
have reorder := perm_to_rem listed; set summed := filter _ _ => not_in_goal /allP not_input.
move: distinct; rewrite (perm_uniq (perm_flatten (perm_map heads reorder))) /= cat_uniq.
case/and3P=> _ /hasPn not_head distinct; pose H := named V summed.
have among_heads : H \subset named V (heads b).
  by apply/named_within/allP => v; rewrite mem_filter => /andP[].
have point' : admissible phi (rem b remaining) by move=> other /mem_rem /point.
have others_in other : other \in rem b remaining -> scope_of other \subset W :\: H.
  move=> left; rewrite subsetD blocks_in ?(mem_rem left) //= disjoints_subset subUset.
  rewrite -!disjoints_subset ![[disjoint _ & H]]disjoint_sym (named_apart V (not_input _ left)).
  rewrite andbT (disjointWl among_heads) // disjoint_sym; apply/named_apart/allP => v head.
  by apply/not_head/flatten_mapP; exists other.
exists (W :\: H); split=> // [|a]; first by rewrite subsetD goal_in disjoint_sym named_apart.
have HW : H \subset W.
  exact: subset_trans among_heads (subset_trans (subsetUl _ _) (blocks_in b listed)).
rewrite (@sum_rule _ _ _ _ H); last by move: (H) => K; sets.
have -> : W :\: H :|: H = W by move: (H) HW => K; sets.
rewrite -[RHS]mul1r -(block_sums_to_one a (proj2 (point b listed))) [in RHS]/marginal mulr_suml.
apply: eq_big => [c|c ac]; first exact: excused_changes_nothing.
rewrite product /product_of (perm_big _ reorder) big_cons; congr (_ * _).
exact/esym/(product_depends_on point' others_in)/(agree_subset (subsetDr _ _)).
Qed.

Theorem sum_out_sound goal summed remaining fewer W : blocks_left goal remaining W ->
  sum_out s goal summed remaining = Some fewer -> exists W', blocks_left goal fewer W'.
Proof.
elim: summed remaining W => [|v later IH] remaining W left /=; first by case=> <-; exists W.
case found: (filter _ _) => [//|b others]; case: ifP => // may_go.
have : b \in b :: others := mem_head _ _; rewrite -found mem_filter => /andP[_ listed].
by have [W' /IH] := remove_block left listed may_go.
Qed.

(** ** The rule split *)

Lemma cut_falls_apart side goal remaining : admissible phi remaining -> cut side goal remaining ->
  falls_apart (named V side) (named V (observed goal)) (product_of phi remaining).
Proof.
move=> point /andP[/allP respected _]; apply: falls_apart_product => b listed.
have piece scope (f : outcome V -> R) : scope \in pieces b -> depends_on (named V scope) f ->
    falls_apart (named V side) (named V (observed goal)) f.
  move=> /(allP (respected b listed)) /orP where_ /falls_apart_piece; apply; apply/orP.
  by rewrite -named_cat; case: where_ => [/(named_apart V)|/(named_within V)]; [left | right].
apply: falls_apart_mul.
  apply: (@falls_apart_product _ _ _ _ _ _ (fun k : 'I__ => phi b k)) => k _.
  by apply: piece (proj1 (proj1 (point b listed) k)); rewrite inE mem_nth ?orbT.
by apply: piece (mem_head _ _) _ => a c /(block_sum_depends_on point listed) ->.
Qed.

Theorem split_sound side goal remaining W :
  blocks_left goal remaining W -> splits s side goal remaining -> holds P (Independence goal).
Proof.
case=> point _ goal_in _ product /and3P[_ sides /(cut_falls_apart point)].
case=> inner [outer [E on_inner on_outer]]; apply: holds_everywhere.
have two_parts a : marginal P W a = inner a * outer a by rewrite product.
move: goal_in; rewrite /variables_in 2!named_cat => goal_in.
case/orP: sides => /andP[/(named_within V) inside /(named_apart V) outside].
  by apply: (independent_of_split two_parts on_inner on_outer); rewrite // -setUA.
apply/independent_sym/(independent_of_split two_parts on_inner on_outer) => //.
by rewrite -setUA setUCA.
Qed.

End Blocks.
