(** * Separation and d-separation are complete (chapters 5 and 7)

    In both proofs, tables with zeros force a node of [X] and a node of [Y] to show equal bits
    whenever [Z] shows only 0. Perturbation.v turns that into a dependence, and removes the zeros.

    The tables differ from those of the text. For a Markov network, the text sends a noisy message
    along one path. Here every edge outside [Z] forces its ends to be equal, and the noise comes
    afterwards. For a DAG, the text takes an active trail with the fewest colliders, and shows that
    their tails do not meet. Here the path is one of the moral graph, chosen in Bridges.v. In
    Alarms.v each node off the path passes on an alarm from any parent, so the tails may meet. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals Graphoids Trails Factorization Soundness.
From PGM Require Import Perturbation Bridges Alarms.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** Independent sets have independent members. *)
Lemma independent_members (R : realFieldType) V (P : outcome V -> R) (X Y Z : {set V}) x y :
  positive P -> disjoint_sets [:: X; Y; Z] -> x \in X -> y \in Y ->
  independent P X Y Z -> independent P [set x] [set y] Z.
Proof.
move=> pos apart xX yY; apply: (independent_shrink (fun a => ltW (pos a))); rewrite ?sub1set //.
all: by move: apart; sets.
Qed.

Lemma disjoint_members V (X Y Z : {set node V}) x y : disjoint_sets [:: X; Y; Z] ->
  x \in X -> y \in Y -> [/\ x != y, x \notin Z & y \notin Z].
Proof.
case/and3P=> /and3P[XY XZ _] /andP[YZ _] _ xX yY; rewrite (disjointFr XZ xX) (disjointFr YZ yY).
by split=> //; apply: contraTneq yY => <-; rewrite (disjointFr XY xX).
Qed.

(** Where separation fails, some path outside [Z] shows it. *)
Lemma joined_of_not_separated V (H : rel (node V)) X Y Z : undirected H -> ~ separated H X Y Z ->
  exists x y, [/\ x \in X, y \in Y & joined_within H (~: Z) x y].
Proof.
move=> lines /(separatedP X Y Z lines)/forall_inPn[x /setDP[xX _] /forall_inPn[y yY]].
by rewrite negbK; exists x, y.
Qed.

(** ** Markov networks *)

Section MarkovNetworks.
Variables (R : realFieldType) (V : variables) (H : rel V) (Z : {set V}).
Hypotheses (lines : undirected H) (two_states : two_states_each V).

(** Each pair of nodes has a factor. On an edge outside [Z] it is 1 if the two bits are equal, and
    0 if not. For any other pair it is the constant 1, on the first node. *)
Let wire (pair : V * V) := induced H (~: Z) pair.1 pair.2.
Definition wire_scope pair := if wire pair then [set pair.1; pair.2] else [set pair.1].
Definition wire_factor pair a : R := (wire pair ==> (bit a pair.1 == bit a pair.2))%:R.

Lemma wire_scope_size pair : (0 < #|wire_scope pair| <= 2)%N.
Proof. by rewrite /wire_scope; case: ifP; rewrite ?cards1 // cards2 !ltnS leq_b1. Qed.

Lemma wire_clique_factors : clique_factors H wire_scope wire_factor.
Proof.
move=> [u v]; rewrite /wire_scope /wire_factor /=; split.
  apply/forall_inP => p p_in; apply/forall_inP => q; move: p_in.
  case: ifP => [/and3P[_ _ /= uv]|_]; last by move=> /set1P-> /set1P->; rewrite eqxx.
  by move=> /set2P[]-> /set2P[]->; rewrite ?eqxx // ?(proj1 lines v) uv implybT.
split=> [a b|a]; last exact: ler0n.
by case: (wire _) => // /agreeP same; rewrite /bit !same ?set21 ?set22.
Qed.

(** The ends of a path outside [Z] always show equal bits, so they are dependent. *)
Lemma wires_dependent x y : x != y -> y \notin Z -> joined_within H (~: Z) x y ->
  ~ independent_at (fun a => \prod_pair wire_factor pair a) [set x] [set y] Z
                   (showing [set y] true).
Proof.
move=> xy yZ joined; apply: (@dependent_of_equal_bits _ _ two_states _ (~: Z)); rewrite ?inE //.
- by move=> a; apply: prodr_ge0 => pair _; apply: ler0n.
- by sets.
- move=> value; apply: prodr_gt0 => pair _; rewrite ltr0n lt0b; apply/implyP => /and3P[uZ vZ _].
  by rewrite !bit_showing // uZ vZ.
move=> a /prodf_neq0 possible _;
apply: (@spreads _ _ (fun v => bit a x = bit a v) _ _ _ joined) => //.
move=> u v edge ->; have := possible (u, v) isT.
by rewrite pnatr_eq0 -lt0n lt0b => /implyP/(_ edge)/eqP.
Qed.

End MarkovNetworks.

(** Blend each factor with the constant 1, and divide by the partition function. *)
Theorem separation_complete_holds : separation_complete.
Proof.
move=> R V H X Y Z lines two_states apart /(joined_of_not_separated lines)[x [y [xX yY joined]]].
have [xy _ yZ] := disjoint_members apart xX yY.
have /(dependence_survives (fun _ _ => 1))[t between dependent] :=
  @wires_dependent R _ _ _ two_states _ _ xy yZ joined.
pose phi pair := blend t (wire_factor R H Z pair) (fun=> 1).
have phi_positive pair : positive (phi pair).
  by apply: blend_positive => // a; rewrite ?ler0n ?ltr01.
pose product a := \prod_pair phi pair a; pose total := \sum_a product a.
have product_positive : positive product.
  by move=> a; apply: prodr_gt0 => pair _; apply: phi_positive.
have total_positive : 0 < total.
  by rewrite /total -(marginal_none _ (first_outcome V)) marginal_positive.
exists _, (wire_scope H Z), phi, (fun a => product a / total); split=> //.
- move=> pair; have [is_clique is_factor] := wire_clique_factors R Z lines pair.
  by split=> //; apply: blend_factor => //; split=> // a; apply: ler01.
- move/(independent_scale total) => scaled; apply: dependent.
  apply: (independent_members product_positive apart xX yY); apply: eq_independent scaled => a.
  by rewrite mulrC divfK ?lt0r_neq0.
by move=> pair; rewrite wire_scope_size.
Qed.

(** ** Bayesian networks *)

(** The moral graph of a part of a DAG has no edge that leaves that part. *)
Lemma moral_induced V (G : rel (node V)) A u v : moral (induced G A) u v -> (u \in A) && (v \in A).
Proof.
by case/andP=> _ /or3P[/and3P[-> ->]|/and3P[-> ->]|/existsP[w /andP[/andP[-> _] /andP[->]]]].
Qed.

(** Where d-separation fails, it fails for two single nodes, and the criterion gives a bridge. *)
Lemma bridge_of_not_d_separated V G (X Y Z : {set node V}) :
  dag G -> disjoint_sets [:: X; Y; Z] -> ~ d_separated G X Y Z ->
  exists x y B, [/\ x \in X, y \in Y & bridge G x y Z B].
Proof.
move=> acyclic apart connected.
have /forall_inPn[x xX /forall_inPn[y yY]] :
    ~~ [forall x in X, forall y in Y, d_separates G [set x] [set y] Z].
  apply/negP => all_separated; apply: connected => x y t xX yY.
  have [xy xZ yZ] := disjoint_members apart xX yY.
  have /(d_separatedP acyclic) : d_separates G [set x] [set y] Z.
    by move/forall_inP/(_ x xX)/forall_inP: all_separated; apply.
  by apply; rewrite ?set11 //= !disjoints1 inE xy xZ yZ.
case/forall_inPn=> _ /setDP[/set1P-> _] /forall_inPn[_ /set1P-> /negPn joined].
exists x, y, (ancestors G ([set x; y] :|: Z) :\: Z); split=> //; rewrite /bridge subxx.
apply: connect_sub joined => u v /and3P[uZ vZ edge]; rewrite setDE.
have /andP[uA vA] := moral_induced edge.
by apply: joined_step => //; apply/setIP.
Qed.

(** Take the CPDs of the lightest bridge, and blend each with the uniform one. *)
Theorem d_separation_complete_holds : d_separation_complete.
Proof.
move=> R V G X Y Z acyclic two_states apart.
case/(bridge_of_not_d_separated acyclic apart) => x [y [B0 [xX yY]]].
case/(bridge_without_return acyclic) => B is_bridge one_way.
have [xy _ _] := disjoint_members apart xX yY.
have /(dependence_survives (@uniform R V))[t between dependent] :=
  @alarms_dependent R _ _ _ _ _ _ acyclic two_states is_bridge one_way xy.
pose k v := blend t (alarm_cpd R G B v) (uniform R v).
have tables : cpds G k.
  by move=> v; apply: blend_cpd between (alarm_cpds R B acyclic v) (uniform_cpd R G v).
have joint_positive : positive (joint k).
  move=> a; apply: prodr_gt0 => v _; apply: blend_positive between _ (uniform_positive R v) a.
  by have [[]] := alarm_cpds R B acyclic v.
exists (joint k); split=> //; [exact: joint_distribution tables | by exists k |].
by move/(independent_members joint_positive apart xX yY).
Qed.

(** Soundness gives one direction. Completeness gives the other, as d-separation is decidable. *)
Theorem d_separation_maximal_holds : d_separation_maximal.
Proof.
move=> R V G X Y Z acyclic two_states apart; split=> [always|separation P factorizes_P].
  have [//|connected] := d_separatedP acyclic apart.
  by have [P [_ _ /always]] := d_separation_complete_holds R acyclic two_states apart connected.
exact: d_separation_sound_holds acyclic factorizes_P apart separation.
Qed.
