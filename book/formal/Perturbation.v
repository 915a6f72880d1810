(** * A dependence from tables with zeros, and how to remove the zeros (chapters 5 and 7)

    Both completeness theorems go in two steps. Tables with zeros force two variables to be equal,
    which makes them dependent. Then the tables are blended with positive ones, in a proportion
    that keeps the dependence. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** ** Variables as bits *)

Section Bits.
Variables (R : realFieldType) (V : variables).
Hypothesis two_states : two_states_each V.

(** A variable shows the bit 0 in its first state, and the bit 1 in any other. *)
Definition bit (a : outcome V) v := a v != first_state v.

(** A state that shows the bit [value]. *)
Definition state_showing (v : V) (value : bool) :=
  odflt (first_state v) [pick s | (s != first_state v) == value].

(** The outcome that shows [value] on [B], and 0 elsewhere. *)
Definition showing (B : {set V}) value : outcome V :=
  [ffun v => state_showing v ((v \in B) && value)].

Lemma state_showing_bit v value : (state_showing v value != first_state v) = value.
Proof.
rewrite /state_showing; case: pickP => [s /eqP //|] /=; rewrite eqxx; case: value => // none.
have /card_gt1P[s [t [_ _]]] := two_states v.
by move: (none s) (none t); rewrite !eqb_id => /negbFE/eqP-> /negbFE/eqP->; rewrite eqxx.
Qed.

Lemma bit_showing B value v : bit (showing B value) v = (v \in B) && value.
Proof. by rewrite /bit ffunE state_showing_bit. Qed.

(** Let the nodes of [B] be able to show 0 together, and 1 together, while the rest show 0. If [x]
    and [y] show equal bits whenever [Z] shows only 0, then p(x = 0, y = 1, Z = 0) is 0, although
    p(x = 0, Z = 0) and p(y = 1, Z = 0) are positive. *)
Lemma dependent_of_equal_bits (P : outcome V -> R) (B Z : {set V}) x y :
  (forall a, 0 <= P a) -> x != y -> y \in B -> [disjoint B & Z] ->
  (forall value, 0 < P (showing B value)) ->
  (forall a, P a != 0 -> {in Z, forall z, ~~ bit a z} -> bit a x = bit a y) ->
  ~ independent_at P [set x] [set y] Z (showing [set y] true).
Proof.
move=> nonnegative xy yB BZ possible equal; rewrite /independent_at; set a := showing _ _.
have not_y z : z \in Z -> (z == y) = false.
  by apply: contraTF => /eqP->; rewrite (disjointFr BZ).
have positive_marginal u : u \in [set x; y] -> 0 < marginal P (u |: Z) a.
  move=> /set2P ends; rewrite (@marginal_depends_on _ _ P _ a (showing B (u == y))).
    exact: lt_le_trans (possible _) (marginal_at_least nonnegative _ _).
  apply/agreeP => v /setU1P[->|vZ]; rewrite !ffunE inE; last by rewrite not_y ?(disjointFl BZ vZ).
  by case: ends => ->; rewrite ?yB ?eqxx ?(negPf xy) ?andbF.
have -> : marginal P ([set x] :|: [set y] :|: Z) a = 0.
  apply: big1 => b /agreeP ab; apply/eqP; apply: contraT => /equal.
  have bits v : v \in [set x; y] :|: Z -> bit b v = (v == y).
    by move=> /ab same; rewrite /bit -same -/(bit a v) bit_showing inE andbT.
  rewrite (bits x) ?(bits y) ?inE ?eqxx ?orbT // (negPf xy); apply=> z vZ.
  by rewrite bits ?not_y // inE vZ orbT.
by rewrite mul0r; apply/eqP; rewrite lt_eqF // mulr_gt0 // positive_marginal ?set21 ?set22.
Qed.

End Bits.

(** ** Removing the zeros *)

Section Blends.
Variables (R : realFieldType) (V : variables).
Implicit Types (t : R) (X Y Z : {set V}) (a : outcome V).

Definition blend t (f g : outcome V -> R) a := (1 - t) * f a + t * g a.

Lemma blend_positive t f g : 0 < t < 1 -> (forall a, 0 <= f a) -> positive g ->
  positive (blend t f g).
Proof.
case/andP=> above below nonnegative pos a.
by rewrite ltr_paddl ?mulr_gt0 // mulr_ge0 // subr_ge0 ltW.
Qed.

Lemma blend_factor t X f g : 0 < t < 1 -> factor X f -> factor X g -> factor X (blend t f g).
Proof.
case/andP=> /ltW above /ltW below [on_f f_nonnegative] [on_g g_nonnegative].
split=> [a b ab|a]; first by rewrite /blend (on_f _ _ ab) (on_g _ _ ab).
by rewrite addr_ge0 ?mulr_ge0 ?subr_ge0.
Qed.

(** A polynomial that is not 0 has too few roots to vanish at all of 1/2, 1/3, 1/4, ... *)
Lemma nonroot_between (q : {poly R}) : q != 0 -> exists2 t, 0 < t < 1 & ~~ root q t.
Proof.
move=> nonzero; pose points := mkseq (fun n => n.+2%:R^-1 : R) (size q).
have distinct : uniq points.
  by apply: mkseq_uniq => m n /invr_inj/eqP; rewrite eqr_nat => /eqP[].
have /allPn[_ /mapP[n _ ->] nonroot] : ~~ all (root q) points.
  by apply/negP => /(max_poly_roots nonzero)/(_ distinct); rewrite size_mkseq ltnn.
by exists n.+2%:R^-1; rewrite // invr_gt0 invf_lt1 ?ltr0n ?ltr1n.
Qed.

(** For the product of the blends, p(x, y, z) p(z) - p(x, z) p(y, z) is a polynomial in [t]. If it
    is not 0 at t = 0, then it is not 0 at some [t] between 0 and 1. *)
Theorem dependence_survives (I : finType) (f g : I -> outcome V -> R) X Y Z a :
  ~ independent_at (fun b => \prod_i f i b) X Y Z a ->
  exists2 t, 0 < t < 1 & ~ independent (fun b => \prod_i blend t (f i) (g i) b) X Y Z.
Proof.
move=> dependent; pose P t b := \prod_i blend t (f i) (g i) b.
pose p U := \sum_(b | agree U a b) \prod_i ((1 - 'X) * (f i b)%:P + 'X * (g i b)%:P).
have value U t : (p U).[t] = marginal (P t) U a.
  rewrite horner_sum; apply: eq_bigr => b _; rewrite horner_prod; apply: eq_bigr => i _.
  by rewrite !(hornerD, hornerM, hornerN, hornerX, hornerC).
pose q := p (X :|: Y :|: Z) * p Z - p (X :|: Z) * p (Y :|: Z).
have roots t : reflect (independent_at (P t) X Y Z a) (root q t).
  by rewrite /root hornerD hornerN !hornerM !value subr_eq0; apply: eqP.
have /nonroot_between[t between /roots nonroot] : q != 0.
  apply/eqP => zero; apply: dependent; have /roots : root q 0 by rewrite zero root0.
  rewrite /independent_at !(@eq_marginal _ _ (P 0) (fun b => \prod_i f i b)) // => b;
  by apply: eq_bigr => i _; rewrite /blend subr0 mul1r mul0r addr0.
by exists t => // /(_ a).
Qed.

End Blends.
