(** * CSI-separation is sound (chapter 11)

    As in the book, we build a network on the graph without the spurious edges, which cannot be
    told from the first one within the context. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals Trails Factorization Soundness.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Contexts.
Variables (R : realFieldType) (V : variables) (G : rel V) (k : V -> outcome V -> R).
Variables (C : {set V}) (c : outcome V).
Implicit Types (u v : V) (a b : outcome V).
Hypotheses (acyclic : dag G) (tables : cpds G k).

Let reduced : rel V := fun u v => G u v && ~~ spurious G k C c u v.
Let cut v := [set u in parents G v | spurious G k C c u v].

(** The parents in the context are set as it says, and so are those whose edges were cut. *)
Let fixed v := cut v :|: C :&: parents G v.
Let reduced_cpd v a := k v (mix (fixed v) c a).

Lemma reduced_dag : dag reduced.
Proof.
move=> u v /andP[/acyclic back _]; apply: contra back.
by apply: connect_sub => x y /andP[/connect1].
Qed.

Lemma not_fixed v : v \notin fixed v.
Proof.
have no_loop : G v v = false by apply/negP => /acyclic; rewrite connect0.
by rewrite !inE no_loop andbF.
Qed.

(** Every row of the new table is a row of the old one. *)
Lemma reduced_cpds : cpds reduced reduced_cpd.
Proof.
move=> v; have [[reads nonnegative] rows] := tables v; split; first split=> [a b /agreeP ab|a].
- apply/reads/agreeP => u in_family; rewrite !ffunE; case: ifPn => // free; apply: ab.
  by move: in_family free; rewrite !inE /reduced; case: (u == v) => //= ->; case: spurious.
- exact: nonnegative.
move=> a; rewrite -(rows (mix (fixed v) c a)) -[RHS]/(marginal _ _ _) (marginal_shift _ _ _ a).
apply: eq_bigr => b /agreeP ab; congr (k v _); apply/ffunP => u; rewrite !ffunE.
case: (boolP (u \in ~: [set v])) => [/ab -> //|]; rewrite in_setC1 negbK => /eqP ->.
by rewrite (negbTE (not_fixed v)).
Qed.

(** Within the context, move the cut parents one at a time. No move changes the row. *)
Lemma reduced_cpd_same v a : agree C a c -> reduced_cpd v a = k v a.
Proof.
move=> /agreeP inside.
suff moved (us : seq V) : {subset us <= cut v} -> k v (mix [set u in us] c a) = k v a.
  rewrite -(moved (enum (cut v))) => [|u]; last by rewrite mem_enum.
  congr (k v _); apply/ffunP => u; rewrite !ffunE in_setU [u \in [set _ in _]]inE mem_enum.
  by case: (u \in cut v) => //=; case: ifP => // /setIP[/inside].
elim: us => [_|u us IH all_cut]; first by congr (k v _); apply/ffunP => u; rewrite ffunE inE.
rewrite -IH => [|x x_us]; last by rewrite all_cut // inE x_us orbT.
have /setIdP[_ /andP[_ /forallP same]] := all_cut u (mem_head u us).
apply/eqP/(implyP (forallP (same _) _)); apply/andP; split; apply/agreeP => x; rewrite !ffunE.
  by case/setIP=> /inside ->; rewrite if_same.
by rewrite !inE => /negbTE ->.
Qed.

Lemma reduced_marginal (U : {set V}) a : C \subset U -> agree C a c ->
  marginal (joint reduced_cpd) U a = marginal (joint k) U a.
Proof.
move=> CU inside; apply: eq_bigr => b /(agree_subset CU) ab; apply: eq_bigr => v _.
by rewrite reduced_cpd_same // -(agree_trans _ ab).
Qed.

End Contexts.

Theorem csi_separation_sound_holds : csi_separation_sound.
Proof.
move=> R V G k X Y Z C c acyclic tables apart separation a inside.
rewrite /independent_at -!(reduced_marginal G k _ inside); try by sets.
apply: (d_separation_sound_holds _ _ _ separation); first exact: reduced_dag.
  by eexists; first exact: reduced_cpds.
by rewrite /disjoint_sets /= !andbT; do !(apply/andP; split); move: apart; sets.
Qed.
