(** * The five graphoid rules (chapter 2)

    To follow a file without running it, read its comments and statements, and skip from [Proof] to
    [Qed]. A [Hypothesis] holds until the [End] of its section. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Rules.
Variables (R : realFieldType) (V : variables) (P : outcome V -> R).
Implicit Types X Y Z W U : {set V}.
Hypothesis nonnegative : forall a, 0 <= P a.

(** An independence is a factorization: p(x, y, z) = p(x | z) p(y, z). *)
Lemma product_of_independent X Y Z a : independent P X Y Z ->
  marginal P (X :|: Y :|: Z) a = conditional P X Z a * marginal P (Y :|: Z) a.
Proof.
move=> H; rewrite /conditional; have [zero|nonzero] := eqVneq (marginal P Z a) 0.
  by rewrite zero invr0 mulr0 mul0r (marginal_zero nonnegative _ zero) ?subsetUr.
by rewrite mulrAC -H mulfK.
Qed.

(** Decomposition and weak union, on both sides at once: each side may shrink, and what leaves it
    may be given. The two factors above still share only given variables. *)
Theorem independent_shrink X Y Z X' Y' Z' : [disjoint X & Y] ->
  X' \subset X -> Y' \subset Y -> Z \subset Z' -> Z' \subset X :|: Y :|: Z ->
  independent P X Y Z -> independent P X' Y' Z'.
Proof.
move=> apart XX YY ZZ inside H.
apply: (@independent_of_split _ _ _ _ _ _ X _ _ _ (fun a => product_of_independent a H)).
- by apply: depends_on_more (@conditional_depends_on _ _ P X Z); sets.
- by apply: depends_on_more (@marginal_depends_on _ _ P (Y :|: Z)); sets.
all: by sets.
Qed.

(** If p(y, z) = 0, both sides vanish. If not, multiply the two equations, and cancel it. *)
Theorem independent_contract X Y W Z :
  independent P X Y Z -> independent P X W (Z :|: Y) -> independent P X (Y :|: W) Z.
Proof.
move=> H1 H2 a; move: (H1 a) (H2 a); rewrite /independent_at.
have -> : X :|: W :|: (Z :|: Y) = X :|: (Y :|: W) :|: Z by sets.
have -> : W :|: (Z :|: Y) = Y :|: W :|: Z by sets.
rewrite (setUC Z Y) [X :|: (Y :|: Z)]setUA.
have [zero _ _|nonzero E1 E2] := eqVneq (marginal P (Y :|: Z) a) 0.
  have vanishes U : Y :|: Z \subset U -> marginal P U a = 0 by move/marginal_zero; apply.
  by rewrite (vanishes (Y :|: W :|: Z)) 1?(vanishes (X :|: _ :|: Z)) ?mul0r ?mulr0 //; sets.
by apply: (mulIf nonzero); rewrite mulrAC E2 mulrAC E1 mulrAC.
Qed.

(** p(x | z, w) and p(x | z, y) both equal p(x | y, w, z). So that reads neither [Y] nor [W].
    To cancel p(y, w, z), it must not be 0 unless p(z) is. *)
Theorem independent_intersect X Y W Z : disjoint_sets [:: X; Y; W] ->
  (forall a, marginal P Z a != 0 -> marginal P (Y :|: (Z :|: W)) a != 0) ->
  independent P X Y (Z :|: W) -> independent P X W (Z :|: Y) -> independent P X (Y :|: W) Z.
Proof.
move=> apart possible H1 H2; pose rest := Y :|: (Z :|: W).
have by_W a : marginal P (X :|: rest) a = conditional P X (Z :|: W) a * marginal P rest a.
  by rewrite -product_of_independent // /rest setUA.
have by_Y a : marginal P (X :|: rest) a = conditional P X (Z :|: Y) a * marginal P rest a.
  have -> : rest = W :|: (Z :|: Y) by sets.
  by rewrite -product_of_independent // setUA.
have same a : conditional P X (Z :|: W) a = conditional P X (Z :|: Y) a.
  have [zero|/possible nonzero] := eqVneq (marginal P Z a) 0.
    by rewrite /conditional !(marginal_zero nonnegative _ zero) //; sets.
  by apply: (mulIf nonzero); rewrite -by_W.
have without_W : depends_on (X :|: (Z :|: Y)) (conditional P X (Z :|: W)).
  by move=> a b ab; rewrite !same; apply: conditional_depends_on.
have neither := depends_on_both (@conditional_depends_on _ _ P X (Z :|: W)) without_W.
apply: (@independent_of_split _ _ _ _ _ _ X _ _ _ by_W).
- by apply: depends_on_more neither; move: apart; sets.
- by apply: depends_on_more (@marginal_depends_on _ _ P rest); move: apart; sets.
all: by move: apart; sets.
Qed.

End Rules.

Theorem symmetry_holds : symmetry.
Proof. by move=> R V P X Y Z _ _; apply: independent_sym. Qed.

Theorem decomposition_holds : decomposition.
Proof.
move=> R V P X Y W Z [nonnegative _] apart.
by apply: (independent_shrink nonnegative); move: apart; sets.
Qed.

Theorem weak_union_holds : weak_union.
Proof.
move=> R V P X Y W Z [nonnegative _] apart.
by apply: (independent_shrink nonnegative); move: apart; sets.
Qed.

Theorem contraction_holds : contraction.
Proof. by move=> R V P X Y W Z [nonnegative _] _; apply: independent_contract. Qed.

Theorem intersection_holds : intersection.
Proof.
move=> R V P X Y W Z [nonnegative _] pos apart; apply: independent_intersect => //.
  by move: apart => /= /and3P[/and3P[-> -> _] /andP[-> _] _].
by move=> a _; apply/lt0r_neq0/marginal_positive.
Qed.
