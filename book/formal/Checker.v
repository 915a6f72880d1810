(** * A second checker of certificates

    [check] follows "Certificate rules" in the manual, for the rules assumption, have, graphoid,
    sum_out and split. The last line says that it is sound, and CheckerSound.v proves that.

    Some conditions of the format are left out, since soundness does not rest on them: the shapes
    that the JSON Schema gives, such as that no side is empty; that labels are distinct; and all
    that is asked of tables. *)

From mathcomp Require Import all_ssreflect.
From PGM Require Import Statements Trails Certificates.
Set Implicit Arguments.
Unset Strict Implicit.

Implicit Types (i j : independence) (g : graph) (f : formula) (b : block) (m : model).
Implicit Types (facts : seq formula) (remaining : seq block) (side : seq nat).

(** ** Lists as sets *)

Definition within (T : eqType) (xs ys : seq T) := all (fun x => x \in ys) xs.
Definition same (T : eqType) (xs ys : seq T) := within xs ys && within ys xs.
Definition apart (xs ys : seq nat) := all (fun x => x \notin ys) xs.

(** ** Models *)

Definition inputs b := [seq v <- flatten (scopes b) | v \notin heads b].

(** The inputs of each block are heads of earlier blocks. *)
Fixpoint in_order (earlier : seq nat) (list : seq block) :=
  if list is b :: later then within (inputs b) earlier && in_order (heads b ++ earlier) later
  else true.

Definition valid_model m :=
  let all_variables := iota 0 (size (states m)) in
  [&& perm_eq (flatten (map heads (blocks m))) all_variables,
      in_order [::] (blocks m)
    & within (hidden m) all_variables].

Section Checking.
Variable s : statement.

(** A graph needs only the names of the variables, so here each has one state. *)
Definition bare := @Build_spaces (variable_count s) (fun=> _) (fun=> tt) (fun _ _ => 0).

(** ** Well-formed formulas *)

Definition visible v := model_of s ==> (v < variable_count s) && (v \notin hidden_of s).
Definition own_label (pair : nat * nat) := model_of s ==> (pair.2 \in states_of s pair.1).

Definition valid_independence i := uniq (variables_in i) && all own_label (context i).

Definition acyclic (G : rel bare) := [forall u, forall v, G u v ==> ~~ connect G v u].

Definition valid_graph g :=
  [&& all (fun edge => edge.1 != edge.2) (lines g),
      acyclic (arrow g),
      nilp (arrows g) || nilp (lines g),
      within (unzip1 (arrows g ++ lines g)) (nodes g)
    & within (unzip2 (arrows g ++ lines g)) (nodes g)].

Definition well_formed f :=
  all visible (names f) &&
  match f with Independence i => valid_independence i | IMap g => valid_graph g end.

(** ** The rule have *)

Definition labels f := if f is Independence i then context i else [::].

Definition meaningful goal facts i :=
  well_formed (Independence i) &&
  (has_states s || within (context i) (context goal ++ flatten (map labels facts))).

(** ** The rule assumption *)

Definition swap i := Build_independence (right_side i) (left_side i) (given i) (context i).
Definition either_order (test : pred independence) i := test i || test (swap i).

Definition graph_separates g i :=
  let X := named bare (left_side i) in
  let Y := named bare (right_side i) in
  let Z := named bare (observed i) in
  within (variables_in i) (nodes g) &&
  if nilp (lines g) then d_separates (arrow g) X Y Z else separates (line g) X Y Z.

Definition weakens_to i j :=
  [&& within (left_side j) (left_side i),
      within (right_side j) (right_side i),
      within (context i) (context j),
      within (given i) (observed j)
    & within (observed j) (variables_in i)].

(** An independence entails itself, so a fact that is the same as the claim needs no case. *)
Definition entails f goal :=
  match f with
  | Independence i => either_order (weakens_to i) goal
  | IMap g => graph_separates g goal
  end.

(** ** The rule graphoid *)

(** The goal is X ⊥ Y, W | Z, c. The premise [i] is about Y, and the premise [j] is about W. *)
Definition matches_figure rule i j goal :=
  let also_given := if rule is Intersection then right_side j else [::] in
  [&& same (context i) (context goal),
      same (context j) (context goal),
      same (left_side i) (left_side goal),
      same (left_side j) (left_side goal),
      same (right_side i ++ right_side j) (right_side goal),
      same (given i) (given goal ++ also_given)
    & same (given j) (given goal ++ right_side i)].

Definition allowed rule := if rule is Intersection then only_positive s else true.

Definition graphoid rule i j goal :=
  allowed rule &&
  either_order (fun i => either_order (fun j => either_order (matches_figure rule i j) goal) j) i.

(** ** The rule sum_out *)

Definition one_state v := has_states s && (size (states_of s v) == 1).
Definition excused goal v := (v \in unzip1 (context goal)) && one_state v.

Definition removable goal b (others : seq block) :=
  let summed := [seq v <- heads b | ~~ excused goal v] in
  apart summed (variables_in goal) && all (fun other => apart summed (inputs other)) others.

(** The blocks that are left, or [None] if the step is refused. *)
Fixpoint sum_out goal (summed : seq nat) remaining :=
  if summed is v :: later then
    if [seq b <- remaining | v \in heads b] is b :: _ then
      if removable goal b (rem b remaining) then sum_out goal later (rem b remaining) else None
    else None
  else Some remaining.

(** ** The rule split *)

(** The scopes of a block's pieces: its normalizer, and its factors. *)
Definition pieces b := inputs b :: scopes b.

Definition respects side goal scope := apart scope side || within scope (side ++ observed goal).

Definition cut side goal remaining :=
  all (fun b => all (respects side goal) (pieces b)) remaining && apart side (observed goal).

Definition divides side i := within (left_side i) side && apart (right_side i) side.

Definition splits side goal remaining :=
  [&& model_of s, either_order (divides side) goal & cut side goal remaining].

(** ** Proofs *)

Definition finished (p : proof) := if p is NoStep then true else false.

(** [p] proves the goal with the claim [goal], these facts, and these blocks left. *)
Fixpoint proves goal facts remaining (p : proof) :=
  match p with
  | NoStep => false
  | Assumption k rest =>
      if List.nth_error facts k is Some f then entails f goal && finished rest else false
  | Have lemma its_proof rest =>
      [&& meaningful goal facts lemma,
          proves lemma facts (blocks_of s) its_proof
        & proves goal (rcons facts (Independence lemma)) remaining rest]
  | Graphoid rule k l rest =>
      if (List.nth_error facts k, List.nth_error facts l)
        is (Some (Independence i), Some (Independence j))
      then graphoid rule i j goal && finished rest else false
  | SumOut summed rest =>
      if sum_out goal summed remaining is Some fewer then proves goal facts fewer rest else false
  | Split side rest => splits side goal remaining && finished rest
  end.

Definition valid_statement :=
  (if model_of s is Some m then valid_model m else ~~ any_states s) &&
  all well_formed (formulas_of s).

End Checking.

Definition check (c : certificate) :=
  let s := statement_of c in
  valid_statement s && proves s (claim s) (assuming s) (blocks_of s) (proof_of c).

Definition checker_sound : Prop := forall c, check c -> true_statement (statement_of c).
