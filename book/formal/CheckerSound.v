(** * The second checker is sound

    Each rule is sound, so by induction on its steps, each proof that [check] accepts is. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals Certificates Checker CheckerFacts CheckerBlocks.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** [Q] is true of each item of a list. *)
Definition each (T : Type) (Q : T -> Prop) list :=
  forall k x, List.nth_error list k = Some x -> Q x.

Lemma each_rcons (T : Type) (Q : T -> Prop) list x : each Q list -> Q x -> each Q (rcons list x).
Proof.
elim: list => [|y list IH] old new [|k] z /=; [by case=> <- | by case: k | exact: (old 0%N) |].
by apply: IH => // l; apply: (old l.+1).
Qed.

Lemma each_all (T : Type) (test : pred T) list : all test list -> each test list.
Proof.
elim: list => [_ [] //|y list IH /andP[first /IH later] [|k] x /=]; last exact: later.
by case=> <-.
Qed.

Section Soundness.
Variables (R : realFieldType) (s : statement) (V : spaces (variable_count s)) (P : outcome V -> R).
Hypotheses (valid : valid_statement s) (spoken_of : speaks_of s P).

Lemma joint_nonnegative a : 0 <= P a.
Proof.
move: (from_model spoken_of); case: (model_of s) => [m [phi point ->]|[] //].
exact: product_nonnegative.
Qed.

(** What is known of the blocks left, if there is a model. *)
Definition describes goal remaining :=
  model_of s -> exists phi W, blocks_left P phi goal remaining W.

(** At the start and at each restart, all the blocks are left. They multiply to the joint. *)
Lemma restart goal : describes goal (blocks_of s).
Proof.
move: valid (from_model spoken_of); rewrite /describes /valid_statement /blocks_of.
case: (model_of s) => // m /andP[/andP[each_once _] _] [phi point product] _.
exists phi, setT; split=> // [|a]; last by rewrite marginal_all.
by rewrite (perm_uniq each_once) iota_uniq.
Qed.

Lemma proves_sound p goal facts remaining :
  well_formed s (Independence goal) -> each (established P) facts -> describes goal remaining ->
  proves s goal facts remaining p -> holds P (Independence goal).
Proof.
elim: p goal facts remaining => [//|k rest _|lemma its IHits rest IH|rule k l rest _|summed rest IH
  |side rest _] goal facts remaining formed known left; rewrite [proves _ _ _ _ _]/=.
- case cited: (List.nth_error _ _) => [f|//] /andP[entailed _].
  exact: (assumption_sound joint_nonnegative (known _ _ cited)).
- case/and3P=> /andP[formed_lemma _] /(IHits _ _ _ formed_lemma known (@restart _)) proved.
  by apply: IH => //; apply: each_rcons.
- case first: (List.nth_error _ k) => [[i|]|] //; case second: (List.nth_error _ l) => [[j|]|] //.
  case/andP=> matches _; apply: graphoid_sound matches => //; try exact: known first.
  + exact: joint_nonnegative.
  + exact: positive_if_asked.
  exact: known second.
- case step: (sum_out _ _ _ _) => [fewer|//]; apply: IH => // /left[phi [W before]].
  by exists phi; apply: (sum_out_sound (states_fit spoken_of) before step).
case/andP=> step _; have /andP[/left[phi [W before]] _] := step.
exact: split_sound before step.
Qed.

End Soundness.

Theorem checker_sound_holds : checker_sound.
Proof.
move=> [s p] /andP[/= valid accepted] R V P spoken_of.
have /and3P[_ formed /each_all assumptions_formed] := valid.
apply: (proves_sound valid spoken_of formed _ (restart valid spoken_of _) accepted) => k f cited.
by split; [apply: assumptions_formed cited | apply: assumptions_hold cited].
Qed.

(** ** An instance

    In the chain 0 -> 1 -> 2 -> 3, the certificate sums out 3, and then splits 0 from 2 given 1. *)

Definition chain_blocks : seq block :=
  [:: ([:: 0], [:: [:: 0]]); ([:: 1], [:: [:: 0; 1]]);
      ([:: 2], [:: [:: 1; 2]]); ([:: 3], [:: [:: 2; 3]])]%N.

Definition chain_statement := {|
  model_of := Some {| states := nseq 4 [:: 0; 1]; hidden := [::]; blocks := chain_blocks |};
  claim := {| left_side := [:: 0]; right_side := [:: 2]; given := [:: 1]; context := [::] |};
  assuming := [::]; only_positive := false; any_states := false |}%N.

Definition chain_certificate :=
  Build_certificate chain_statement (SumOut [:: 3] (Split [:: 0] NoStep))%N.

Definition four_bits := @Build_spaces 4 (fun=> _) (fun=> false) (fun=> nat_of_bool).

(** Each factor is 2 where all the bits of its scope are on, and 1 elsewhere. *)
Definition chain_factor (b : block) k (a : outcome four_bits) : rat :=
  [forall v in named four_bits (nth [::] (scopes b) k), a v].+1%:R.

Lemma chain_admissible : admissible chain_factor chain_blocks.
Proof.
move=> b _; split=> [k|a]; last first.
  by apply: marginal_positive => c; apply: prodr_gt0 => k _; rewrite ltr0n.
split=> [a c /agreeP ac|a]; last by rewrite ler0n.
by congr ((nat_of_bool _).+1%:R); apply: eq_forallb_in.
Qed.

Theorem checker_sound_instance :
  holds (product_of chain_factor chain_blocks) (Independence (claim chain_statement)).
Proof.
apply: (@checker_sound_holds chain_certificate); first by vm_compute.
split=> //; last by case.
  by move=> _ v; rewrite card_bool; case: v => -[|[|[|[|]]]].
by exists chain_factor; first exact: chain_admissible.
Qed.

(** ** An instance with no model

    Intersection, in the context in which variable 3 has the label 0, for four fair coins. *)

Definition when_3_is_0 Y Z := Build_independence [:: 0%N] Y Z [:: (3, 0)]%N.

Definition intersection_statement := {|
  model_of := None; claim := when_3_is_0 [:: 1; 2] [::];
  assuming := map Independence [:: when_3_is_0 [:: 1] [:: 2]; when_3_is_0 [:: 2] [:: 1]];
  only_positive := true; any_states := false |}%N.

Definition fair (a : outcome four_bits) : rat := #|{: outcome four_bits}|%:R^-1.

Theorem intersection_certificate_instance :
  holds fair (Independence (claim intersection_statement)).
Proof.
have pos : positive fair by move=> a; rewrite invr_gt0 ltr0n; apply/card_gt0P; exists a.
have coins (X Y Z : {set four_bits}) : [disjoint Y & X] -> independent fair X Y Z.
  by apply: (@independent_of_product _ _ _ fair (fun=> 1)) => // a; rewrite mulr1.
pose certified := Build_certificate intersection_statement (Graphoid Intersection 0 1 NoStep).
apply: (@checker_sound_holds certified); first by vm_compute.
split=> // [|_ a|[|[|[]]] // _ [<-] c _ a _]; try exact: marginal_positive.
- split=> [a|]; first exact: ltW.
  rewrite sumr_const -[LHS]mulr_natr mulVf //.
  by rewrite -invr_eq0 lt0r_neq0 // (pos (first_outcome _)).
all: apply: coins; rewrite -setI_eq0; apply/eqP/setP => v.
all: by rewrite !inE; case: (nat_of_ord v) => [|[|[|]]].
Qed.
