(** * The book's definitions and its main theorems, for every finite graph

    This file holds all that the theorems say. Each statement [s] at its end is proved in another
    file as [s_holds], and is applied to a concrete model as [s_instance].

    How to read it:

      f x y                 f(x, y)
      A -> B -> C           if A and B, then C. It is no arrow of a graph. ==> is "implies" too
      ~  ~~    /\  &&       not, and. [/\ A, B & C] is "A, B and C", and [|| A, B | C] has "or"
      exists2 x, A & B      some x has both A and B
      :|:  :&:  :\:  ~:     union, intersection, difference and complement
      [set v]   v |: X      the set of v alone, and X with v added
      #|X|   [:: u; v]      the size of a set, and a list
      \sum_(b | test) f b   a sum over the b that pass the test. This bar is no conditioning

    Numbers come from any ordered field [R], such as the rationals or the reals. *)

From mathcomp Require Import all_ssreflect all_algebra.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

(** Finitely many variables, each with its own finite set of states, which is not empty. *)
Record variables := { node :> finType; state : node -> finType; first_state : forall v, state v }.

(** An outcome gives each variable one of its states. *)
Definition outcome (V : variables) := {dffun forall v : V, state v}.

Section Definitions.
Variables (R : realFieldType) (V : variables).

(** A letter tells its kind: nodes, sets of nodes, outcomes, tables, graphs, trails and CPDs. *)
Implicit Types (u v w : V) (X Y Z C K S : {set V}) (a b c : outcome V) (P f : outcome V -> R).
Implicit Types (G H : rel V) (t : seq V) (k : V -> outcome V -> R).

(** ** Probability and independence (chapters 1 and 2) *)

Definition distribution P := (forall a, 0 <= P a) /\ \sum_a P a = 1.
Definition positive f := forall a, 0 < f a.
Definition two_states_each := forall v, (1 < #|state v|)%N.
Definition disjoint_sets (sets : seq {set V}) := pairwise (fun X Y => [disjoint X & Y]) sets.

(** The outcomes [a] and [b] give the same states to [X]. *)
Definition agree X a b := [forall v in X, a v == b v].

(** The outcome that follows [a] on [X], and [b] elsewhere. *)
Definition mix X a b : outcome V := [ffun v => if v \in X then a v else b v].

(** p(x) and p(x | z), where x and z are the states that [a] gives to [X] and [Z]. In Coq, 0 / 0 is
    0, but no statement relies on that. *)
Definition marginal P X a := \sum_(b | agree X a b) P b.
Definition conditional P X Z a := marginal P (X :|: Z) a / marginal P Z a.

(** p(x, y, z) p(z) = p(x, z) p(y, z), at the states that [a] gives. *)
Definition independent_at P X Y Z a :=
  marginal P (X :|: Y :|: Z) a * marginal P Z a = marginal P (X :|: Z) a * marginal P (Y :|: Z) a.
Definition independent P X Y Z := forall a, independent_at P X Y Z a.

(** A factor is a table of nonnegative numbers that reads only the states of its scope. *)
Definition depends_on X f := forall a b, agree X a b -> f a = f b.
Definition factor X f := depends_on X f /\ forall a, 0 <= f a.

(** ** Graphs (chapter 3)

    [G u v] says that there is an arrow from [u] to [v], and [H u v] that a line joins them.
    [connect G u v] says that a path leads from [u] to [v], perhaps of no steps. *)

Definition dag G := forall u v, G u v -> ~~ connect G v u.
Definition undirected H := symmetric H /\ irreflexive H.
Definition parents G v := [set u | G u v].
Definition neighbours H v := [set u | H u v].
Definition nondescendants G v := [set u | ~~ connect G v u].
Definition clique H K := [forall u in K, forall v in K, (u != v) ==> H u v].
Definition induced G X : rel V := fun u v => [&& u \in X, v \in X & G u v].

(** An(Z): the nodes of [Z], and all their ancestors. *)
Definition ancestors G Z := [set v | [exists z in Z, connect G v z]].

(** The list [t] goes from [u] to [v] along edges, in either direction, and repeats no node.
    MathComp's [path] is the book's walk. *)
Definition trail G u v t := exists2 rest, t = u :: rest &
  [/\ path (fun a b : V => G a b || G b a) u rest, last u rest = v & uniq t].

(** ** Bayesian networks (chapters 4 and 5) *)

(** [k v] is a table on [v] and its parents, and each row sums to 1. The row of [a] is the outcomes
    [b] that differ from it at most at [v]. *)
Definition cpds G k := forall v,
  factor (v |: parents G v) (k v) /\ forall a, \sum_(b | agree (~: [set v]) a b) k v b = 1.
Definition joint k a := \prod_v k v a.
Definition factorizes_dag G P := exists2 k, cpds G k & forall a, P a = joint k a.

(** Each [k v] is p(v | its parents), wherever the parents' states have positive probability. *)
Definition conditionals_of G P k := forall v a,
  0 < marginal P (parents G v) a -> k v a = conditional P [set v] (parents G v) a.

(** The local Markov property, which is what makes a DAG an I-map. *)
Definition local_markov_dag G P := forall v,
  independent P [set v] (nondescendants G v :\: parents G v) (parents G v).

(** Somewhere [t] reads u -> v <- w. *)
Definition collider G t v := [exists u, exists w, [&& infix [:: u; v; w] t, G u v & G w v]].
Definition active G Z t := forall v, v \in t ->
  if collider G t v then v \in ancestors G Z else v \notin Z.
Definition d_separated G X Y Z := forall u v t,
  u \in X -> v \in Y -> trail G u v t -> ~ active G Z t.

Definition moral G : rel V := fun u v =>
  (u != v) && [|| G u v, G v u | [exists w, G u w && G v w]].

(** ** Markov networks (chapters 7 and 8) *)

(** [P] is the product of the factors [phi i], one for each [i] in [I], divided by the partition
    function. *)
Definition gibbs (I : finType) (phi : I -> outcome V -> R) P :=
  let total := \sum_b \prod_i phi i b in 0 < total /\ forall a, P a = (\prod_i phi i a) / total.
Definition clique_factors H (I : finType) (scope : I -> {set V}) (phi : I -> outcome V -> R) :=
  forall i, clique H (scope i) /\ factor (scope i) (phi i).
Definition factorizes H P :=
  exists (I : finType) (scope : I -> {set V}) phi, clique_factors H scope phi /\ gibbs phi P.

Definition separated H X Y Z := forall u v t,
  u \in X -> v \in Y -> trail H u v t -> exists2 w, w \in t & w \in Z.

Definition pairwise_markov H P := forall u v,
  u != v -> ~~ H u v -> independent P [set u] [set v] (~: [set u; v]).
Definition local_markov H P := forall v,
  independent P [set v] (~: (v |: neighbours H v)) (neighbours H v).

(** The global Markov property, which is what makes an undirected graph an I-map. *)
Definition global_markov H P := forall X Y Z,
  disjoint_sets [:: X; Y; Z] -> separated H X Y Z -> independent P X Y Z.

(** The canonical factor of [K], for the reference outcome [c]. *)
Definition canonical P c K a :=
  \prod_(S : {set V} | S \subset K) P (mix S a c) ^ ((-1) ^+ #|K :\: S|).

(** ** Contexts (chapter 11)

    A context is a set [C], with the states that an outcome [c] gives it. *)

Definition independent_in_context P X Y Z C c := forall a,
  agree C a c -> independent_at P X Y (Z :|: C) a.

(** Any two rows of [k v] that agree with the context, and differ only at [u], are equal. *)
Definition spurious G k C c u v := (u \notin C) && [forall a, forall b,
  agree (C :&: parents G v) a c && agree (~: [set u]) a b ==> (k v a == k v b)].
Definition csi_separated G k X Y Z C c :=
  d_separated (fun u v => G u v && ~~ spurious G k C c u v) X Y (Z :|: C).

End Definitions.

(** ** The naive Markov model (chapter 10)

    The label Y is the node [None], and the feature X_i is [Some i], for i from 0 to n - 1. The
    states 0 and 1 are [false] and [true], and [w *+ b] is the weight [w] times the bit [b]. The
    real numbers of Coq's library rest on axioms, so [exp] is any positive function that turns sums
    into products. The real exponential is one. *)

Definition naive (n : nat) := @Build_variables [finType of option 'I_n] (fun=> _) (fun=> false).

Section Logistic.
Variables (R : realFieldType) (W : zmodType) (exp : W -> R) (n : nat) (w0 : W) (w : 'I_n -> W).

Definition exponential := (forall s, 0 < exp s) /\ forall s t, exp (s + t) = exp s * exp t.
Definition sigmoid s := 1 / (1 + exp (- s)).
Definition score (a : outcome (naive n)) := w0 + \sum_i w i *+ a (Some i).
Definition naive_potential (v : naive n) (a : outcome (naive n)) :=
  if v is Some i then exp (w i *+ (a (Some i) && a None)) else exp (w0 *+ a None).

End Logistic.

(** * The theorems *)

Implicit Types (R : realFieldType) (V : variables).

(** ** The five graphoid rules (chapter 2) *)

Definition symmetry := forall R V (P : outcome V -> R) X Y Z,
  distribution P -> disjoint_sets [:: X; Y; Z] ->
  independent P X Y Z -> independent P Y X Z.

Definition decomposition := forall R V (P : outcome V -> R) X Y W Z,
  distribution P -> disjoint_sets [:: X; Y; W; Z] ->
  independent P X (Y :|: W) Z -> independent P X Y Z.

Definition weak_union := forall R V (P : outcome V -> R) X Y W Z,
  distribution P -> disjoint_sets [:: X; Y; W; Z] ->
  independent P X (Y :|: W) Z -> independent P X Y (Z :|: W).

Definition contraction := forall R V (P : outcome V -> R) X Y W Z,
  distribution P -> disjoint_sets [:: X; Y; W; Z] ->
  independent P X Y Z -> independent P X W (Z :|: Y) -> independent P X (Y :|: W) Z.

Definition intersection := forall R V (P : outcome V -> R) X Y W Z,
  distribution P -> positive P -> disjoint_sets [:: X; Y; W; Z] ->
  independent P X Y (Z :|: W) -> independent P X W (Z :|: Y) -> independent P X (Y :|: W) Z.

(** ** Factorization and I-maps (chapter 4) *)

Definition i_map_implies_factorization := forall R V G (P : outcome V -> R),
  dag G -> distribution P -> local_markov_dag G P ->
  factorizes_dag G P /\ forall k, cpds G k -> conditionals_of G P k -> forall a, P a = joint k a.

Definition factorization_implies_i_map := forall R V G (k : node V -> outcome V -> R),
  dag G -> cpds G k ->
  [/\ distribution (joint k), local_markov_dag G (joint k) & conditionals_of G (joint k) k].

(** ** d-separation (chapter 5) *)

Definition ancestral_moral_criterion := forall V G (X Y Z : {set V}),
  dag G -> disjoint_sets [:: X; Y; Z] ->
  d_separated G X Y Z <-> separated (moral (induced G (ancestors G (X :|: Y :|: Z)))) X Y Z.

Definition d_separation_sound := forall R V G (P : outcome V -> R) X Y Z,
  dag G -> factorizes_dag G P -> disjoint_sets [:: X; Y; Z] ->
  d_separated G X Y Z -> independent P X Y Z.

Definition d_separation_complete := forall R V G (X Y Z : {set V}),
  dag G -> two_states_each V -> disjoint_sets [:: X; Y; Z] -> ~ d_separated G X Y Z ->
  exists P : outcome V -> R,
    [/\ distribution P, positive P, factorizes_dag G P & ~ independent P X Y Z].

Definition d_separation_maximal := forall R V G (X Y Z : {set V}),
  dag G -> two_states_each V -> disjoint_sets [:: X; Y; Z] ->
  (forall P : outcome V -> R, factorizes_dag G P -> independent P X Y Z) <-> d_separated G X Y Z.

(** ** Separation (chapter 7) *)

Definition separation_sound := forall R V H (P : outcome V -> R) X Y Z,
  undirected H -> factorizes H P -> disjoint_sets [:: X; Y; Z] ->
  separated H X Y Z -> independent P X Y Z.

Definition separation_complete := forall R V H (X Y Z : {set V}),
  undirected H -> two_states_each V -> disjoint_sets [:: X; Y; Z] -> ~ separated H X Y Z ->
  exists (I : finType) (scope : I -> {set V}) phi (P : outcome V -> R),
    [/\ clique_factors H scope phi, gibbs phi P, ~ independent P X Y Z
      & forall i, positive (phi i) /\ (0 < #|scope i| <= 2)%N].

(** ** The Markov properties, and Hammersley-Clifford (chapter 8) *)

Definition global_implies_local := forall R V H (P : outcome V -> R),
  undirected H -> distribution P -> global_markov H P -> local_markov H P.

Definition local_implies_pairwise := forall R V H (P : outcome V -> R),
  undirected H -> distribution P -> local_markov H P -> pairwise_markov H P.

Definition pairwise_implies_global := forall R V H (P : outcome V -> R),
  undirected H -> distribution P -> positive P -> pairwise_markov H P -> global_markov H P.

Definition hammersley_clifford := forall R V H (P : outcome V -> R),
  undirected H -> distribution P -> positive P -> pairwise_markov H P ->
  factorizes H P /\ forall c, let psi := canonical P c in
    (forall K, depends_on K (psi K) /\ positive (psi K)) /\
    forall a, P a = \prod_(K | clique H K) psi K a.

Definition factorization_iff_i_map := forall R V H (P : outcome V -> R),
  undirected H -> distribution P -> positive P -> factorizes H P <-> global_markov H P.

(** ** The moral graph (chapter 9) *)

Definition moral_graph_i_map := forall R V G (P : outcome V -> R),
  dag G -> factorizes_dag G P -> factorizes (moral G) P /\ global_markov (moral G) P.

(** ** The naive Markov model is logistic (chapter 10)

    The first equation is about the Markov network, and the second about the CRF. *)

Definition naive_markov_logistic := forall R (W : zmodType) (exp : W -> R) n w0 (w : 'I_n -> W) P,
  let phi := naive_potential exp w0 w in
  let weight a := \prod_v phi v a in
  let label : {set naive n} := [set None] in
  exponential exp -> gibbs phi P -> forall a : outcome (naive n), a None = true ->
  conditional P label (~: label) a = sigmoid exp (score w0 w a) /\
  weight a / marginal weight (~: label) a = sigmoid exp (score w0 w a).

(** ** CSI-separation (chapter 11) *)

Definition csi_separation_sound := forall R V G (k : node V -> outcome V -> R) X Y Z C c,
  dag G -> cpds G k -> disjoint_sets [:: X; Y; Z; C] ->
  csi_separated G k X Y Z C c -> independent_in_context (joint k) X Y Z C c.
