(** * The definitions of Statements.v, as functions of lists of numbers

    Variables are numbered from 0, and so are their states. A table lists the outcomes with the
    last variable changing fastest. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Trails.
Require Import Extraction ExtrOcamlBasic.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

Section Decide.
Variables (R : realFieldType) (V : variables) (P : outcome V -> R) (X Y Z C : {set V}).

(** MathComp lists the outcomes again for each sum. This lists them once, with their values. *)
Definition balanced (Z : {set V}) (wanted : pred (outcome V)) :=
  let rows := [seq (a, P a) | a <- index_enum _] in
  let total U a := \sum_(row <- [seq row <- rows | agree U a row.1]) row.2 in
  let: (XYZ, XZ, YZ) := (X :|: Y :|: Z, X :|: Z, Y :|: Z) in
  all (fun a => total XYZ a * total Z a == total XZ a * total YZ a) (filter wanted (unzip1 rows)).
Definition is_independent := balanced Z predT.
Definition is_independent_in c := balanced (Z :|: C) (fun a => agree C a c).

Definition is_spurious G (k : V -> outcome V -> R) c u v :=
  let rows := [seq (a, k v a) | a <- index_enum _] in
  let (observed, others) := (C :&: parents G v, ~: [set u]) in
  let same a b := agree observed a.1 c && agree others a.1 b.1 ==> (a.2 == b.2) in
  (u \notin C) && all (fun a => all (same a) rows) rows.

(** These, like [separatedP] and [d_separatedP], show that what runs is what was defined. *)
Lemma balancedP U (wanted : pred (outcome V)) :
  reflect (forall a, wanted a -> independent_at P X Y U a) (balanced U wanted).
Proof.
rewrite /balanced all_filter /unzip1 !all_map; apply: (iffP allP) => H a /=.
  by move: (H a (mem_index_enum a)); rewrite /= !big_filter !big_map => /implyP E /E /eqP.
by rewrite !big_filter !big_map => _; apply/implyP => /H /eqP.
Qed.

Lemma independentP : reflect (independent P X Y Z) is_independent.
Proof. by apply: (iffP (balancedP _ _)) => H a //; apply: H. Qed.

Lemma independent_in_contextP c :
  reflect (independent_in_context P X Y Z C c) (is_independent_in c).
Proof. exact: balancedP. Qed.

Lemma is_spuriousE G k c u v : is_spurious G k c u v = spurious G k C c u v.
Proof.
congr andb; rewrite all_map -big_all big_andE; apply: eq_forallb => a /=.
by rewrite all_map -big_all big_andE.
Qed.

End Decide.

Section Lists.
Variable sizes : seq nat.

Definition V := @Build_variables
  [finType of 'I_(size sizes)] (fun v => [finType of 'I_(nth 0%N sizes v).-1.+1]) (fun=> ord0).
Definition nodes (names : seq nat) := [set v : V | val v \in names].
Definition graph (tails heads : seq nat) : rel V := fun u v => (val u, val v) \in zip tails heads.
Definition states (listed : seq nat) : outcome V := [ffun v : V => inord (nth 0%N listed v)].

(** The table with these numerators and this denominator. *)
Definition table (numerators : seq nat) (denominator : nat) (a : outcome V) : rat :=
  let position := foldl (fun i (v : V) => i * nth 0 sizes v + a v)%N 0%N (enum V) in
  fracq (Posz (nth 0%N numerators position), Posz denominator).

Definition answer (question : seq (seq nat)) : option bool :=
  match question with
  | [:: [:: 0%N]; X; Y; Z; tails; heads] =>
      Some (d_separates (graph tails heads) (nodes X) (nodes Y) (nodes Z))
  | [:: [:: 1%N]; X; Y; Z; tails; heads] =>
      Some (separates (graph tails heads) (nodes X) (nodes Y) (nodes Z))
  | [:: [:: 2%N]; X; Y; Z; weights] =>
      Some (is_independent (table weights (sumn weights)) (nodes X) (nodes Y) (nodes Z))
  | [:: [:: 3%N]; X; Y; Z; weights; C; c] =>
      let P := table weights (sumn weights) in
      Some (is_independent_in P (nodes X) (nodes Y) (nodes Z) (nodes C) (states c))
  | [:: [:: 4%N]; [:: u; v]; tails; heads; C; c; cpd] =>
      let k _ := table cpd 1 in
      if (insub u, insub v) is (Some u, Some v)
      then Some (is_spurious (nodes C) (graph tails heads) k (states c) u v) else None
  | _ => None
  end.

End Lists.

(** Fractions in unary would take too long, so natural numbers are the machine's. *)
Extract Inductive nat => "Stdlib.Int.t" ["0" "Stdlib.succ"]
  "(fun zero next n -> if n = 0 then zero () else next (n - 1))".
Extract Constant addn => "( + )".
Extract Constant subn => "(fun m n -> Stdlib.max 0 (m - n))".
Extract Constant muln => "( * )".
Extract Constant eqn => "(fun (m : Stdlib.Int.t) n -> m = n)".

Extraction "extracted.ml" answer.
