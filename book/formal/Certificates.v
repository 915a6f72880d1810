(** * Certificates, and what their statements mean

    This follows "Certificate format and meaning" in the manual, for the certificates that prove
    an independence by five of the rules, with a discrete model or none, from assumptions that are
    independences or I-maps. Variables and labels are numbers. A model's variables are numbered
    from 0, in the order in which it lists them. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements.
Set Implicit Arguments.
Unset Strict Implicit.

(** ** The data *)

(** X ⊥ Y | Z, c. The context c is a list of variables, each with a label. *)
Record independence :=
  { left_side : seq nat; right_side : seq nat; given : seq nat; context : seq (nat * nat) }.
Record graph := { nodes : seq nat; arrows : seq (nat * nat); lines : seq (nat * nat) }.
Inductive formula := Independence of independence | IMap of graph.

(** A block has its heads, and the scope of each factor. None of the five rules reads an entry. *)
Definition block := (seq nat * seq (seq nat))%type.
Definition heads (b : block) := b.1.
Definition scopes (b : block) := b.2.

(** [states] lists the labels of each variable. *)
Record model := { states : seq (seq nat); hidden : seq nat; blocks : seq block }.

Record statement := {
  model_of : option model; claim : independence; assuming : seq formula;
  only_positive : bool; any_states : bool }.

Inductive graphoid_rule := Contraction | Intersection.

(** A proof is a list of steps: each step holds the [rest] of the list. *)
Inductive proof :=
| NoStep
| Assumption (fact : nat) (rest : proof)
| Have (lemma : independence) (its_proof rest : proof)
| Graphoid (rule : graphoid_rule) (first second : nat) (rest : proof)
| SumOut (summed : seq nat) (rest : proof)
| Split (side : seq nat) (rest : proof).

Record certificate := { statement_of : statement; proof_of : proof }.

Implicit Types (i : independence) (g : graph) (f : formula) (b : block) (s : statement).

Definition observed i := given i ++ unzip1 (context i).
Definition variables_in i := left_side i ++ right_side i ++ observed i.
Definition names f := match f with Independence i => variables_in i | IMap g => nodes g end.
Definition formulas_of s := Independence (claim s) :: assuming s.

Definition hidden_of s := if model_of s is Some m then hidden m else [::].
Definition blocks_of s := if model_of s is Some m then blocks m else [::].
Definition states_of s v := if model_of s is Some m then nth [::] (states m) v else [::].
Definition has_states s := model_of s && ~~ any_states s.

(** A statement is about the variables of its model, or with no model, all that it names. *)
Definition variable_count s :=
  if model_of s is Some m then size (states m)
  else (foldr maxn 0 (flatten (map names (formulas_of s)))).+1.

(** ** The meaning *)

Local Open Scope ring_scope.

(** Finite state spaces, none of them empty, for the variables below [n]. States have labels. *)
Record spaces (n : nat) :=
  { space : 'I_n -> finType; some_state : forall v, space v; label : forall v, space v -> nat }.
Coercion numbered n (V : spaces n) := Build_variables (some_state V).

Section Meaning.
Variables (R : realFieldType) (n : nat) (V : spaces n).
Implicit Types (P : outcome V -> R) (phi : block -> nat -> outcome V -> R) (a c : outcome V).

Definition named (list : seq nat) : {set V} := [set v : V | nat_of_ord v \in list].
Definition arrow g : rel V := fun u v => (nat_of_ord u, nat_of_ord v) \in arrows g.
Definition line g : rel V := fun u v =>
  ((nat_of_ord u, nat_of_ord v) \in lines g) || ((nat_of_ord v, nat_of_ord u) \in lines g).

(** The outcome [c] gives each variable of the context of [i] a state with its label there. *)
Definition has_label c (pair : nat * nat) :=
  [forall v : V, (nat_of_ord v == pair.1) ==> (label (c v) == pair.2)].
Definition in_context i c := all (has_label c) (context i).

Definition holds P f :=
  match f with
  | Independence i => forall c, in_context i c ->
      independent_in_context P (named (left_side i)) (named (right_side i)) (named (given i))
        (named (unzip1 (context i))) c
  | IMap g => forall X Y Z, X :|: Y :|: Z \subset named (nodes g) -> disjoint_sets [:: X; Y; Z] ->
      (if nilp (lines g) then d_separated (arrow g) X Y Z else separated (line g) X Y Z) ->
      independent P X Y Z
  end.

(** A point gives the values [phi b k] of factor number [k] of each block [b]. They may be any
    nonnegative function of the factor's scope, and so they may be those of any table. *)
Definition weight phi b a := \prod_(k < size (scopes b)) phi b k a.
Definition block_sum phi b := marginal (weight phi b) (~: named (heads b)).
Definition product_of phi (list : seq block) a :=
  \prod_(b <- list) (weight phi b a / block_sum phi b a).
Definition admissible phi (list : seq block) := forall b, b \in list ->
  (forall k : 'I_(size (scopes b)), factor (named (nth [::] (scopes b) k)) (phi b k)) /\
  positive (block_sum phi b).

(** The distributions that a statement speaks of. Only the number of a variable's states must fit
    the model, so the model's own labels are one case among many. *)
Record speaks_of s P : Prop := {
  states_fit : has_states s -> forall v : V, #|state v| = size (states_of s (nat_of_ord v));
  from_model :
    if model_of s is Some m
    then exists2 phi, admissible phi (blocks m) & P =1 product_of phi (blocks m)
    else distribution P;
  positive_if_asked : only_positive s -> positive (marginal P (~: named (hidden_of s)));
  assumptions_hold : forall k f, List.nth_error (assuming s) k = Some f -> holds P f }.

End Meaning.

Definition true_statement s :=
  forall (R : realFieldType) (V : spaces (variable_count s)) (P : outcome V -> R),
  speaks_of s P -> holds P (Independence (claim s)).
