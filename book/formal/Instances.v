(** * Each theorem, applied to a concrete model

    A theorem whose hypotheses cannot be met says nothing. So here each one is used on

        A -> C <- B,   C -> D,

    whose variables have 2, 3, 4 and 5 states, and whose CPDs are positive fractions. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals Graphoids Trails Factorization Soundness.
From PGM Require Import MarkovProperties Completeness Logistic Contexts.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** ** The model *)

Definition four := @Build_variables [finType of 'I_4] (fun v => [finType of 'I_v.+2]) (fun=> ord0).
Definition A : four := @Ordinal 4 0 isT.
Definition B : four := @Ordinal 4 1 isT.
Definition C : four := @Ordinal 4 2 isT.
Definition D : four := @Ordinal 4 3 isT.
Definition G : rel four := fun u v => (u, v) \in [:: (A, C); (B, C); (C, D)].
Definition H := moral G.

(** A state's weight is 1, plus its number times the numbers of the parents' states. *)
Definition weight v (a : outcome four) : rat := (1 + \prod_(u in v |: parents G v) a u)%:R.
Definition k v a := weight v a / marginal (weight v) (~: [set v]) a.
Definition P := joint k.

Lemma each_node (p : four -> Prop) : p A -> p B -> p C -> p D -> forall v, p v.
Proof. by move=> ? ? ? ? [[|[|[|[|//]]]] small]; rewrite (bool_irrelevance small isT). Qed.

Lemma two_states : two_states_each four.
Proof. by move=> v; rewrite card_ord. Qed.

Lemma G_dag : dag G.
Proof.
have forward u v : G u v -> (u < v)%N by elim/each_node: u; elim/each_node: v.
move=> u v /forward; apply: contraL => /connectP[rest]; rewrite -leqNgt.
by elim: rest v => [v _ -> //|w rest IH v /andP[/forward/ltnW vw /IH up] /up]; apply: leq_trans.
Qed.

Lemma H_undirected : undirected H.
Proof. exact: moral_undirected. Qed.

Lemma weight_positive v : positive (weight v).
Proof. by move=> a; rewrite ltr0n. Qed.

Lemma k_positive v : positive (k v).
Proof. by move=> a; apply/divr_gt0/marginal_positive; apply: weight_positive. Qed.

(** If the weights at [a] and [b] are the same for each state of [v], so are the CPD's entries. *)
Lemma same_row v (a b : outcome four) : a v = b v ->
  (forall c, weight v (mix [set v] c a) = weight v (mix [set v] c b)) -> k v a = k v b.
Proof.
move=> at_v same; have flip (c d : outcome four) : mix (~: [set v]) c d = mix [set v] d c.
  by apply/ffunP => u; rewrite !ffunE in_setC if_neg.
congr (_ / _); last first.
  rewrite (marginal_shift _ _ a a) (marginal_shift _ _ b a).
  by apply: eq_bigr => c _; rewrite !flip.
have {1}-> : a = mix [set v] a a by apply/ffunP => u; rewrite ffunE if_same.
by rewrite same; congr weight; apply/ffunP => u; rewrite ffunE; case: set1P => // ->.
Qed.

Lemma k_cpds : cpds G k.
Proof.
move=> v; split; first split=> [a b /agreeP ab|a]; last move=> a.
- apply: same_row => [|c]; first by rewrite ab // setU11.
  by congr (1 + _)%:R; apply: eq_bigr => u /ab; rewrite !ffunE => ->.
- exact/ltW/k_positive.
under eq_bigr => b ab do rewrite /k -(marginal_depends_on _ ab).
by rewrite -mulr_suml divff //; apply/lt0r_neq0/marginal_positive/weight_positive.
Qed.

Lemma P_positive : positive P.
Proof. by move=> a; apply: prodr_gt0 => v _; apply: k_positive. Qed.

Lemma P_distribution : distribution P.
Proof. exact: joint_distribution G_dag _ k_cpds. Qed.

Lemma P_factorizes : factorizes_dag G P.
Proof. by exists k; first exact: k_cpds. Qed.

(** ** Its trails *)

Ltac apart :=
  rewrite /disjoint_sets /= ?andbT; do ?(apply/andP; split);
  by apply/pred0P; elim/each_node; rewrite /= !inE.

Lemma D_d_separated : d_separated G [set D] [set A; B] [set C].
Proof.
move=> _ v _ /set1P -> target [rest -> [steps arrives unique]] /(activeP _ _ unique).
move: steps target {unique}; rewrite -arrives.
by case: rest {arrives} => [|u rest]; rewrite /= !inE //; elim/each_node: u.
Qed.

(** The collider [C] is not given, but its descendant [D] is. *)
Lemma A_d_connected : ~ d_separated G [set A] [set B] [set D].
Proof.
move/(_ A B [:: A; C; B] (set11 A) (set11 B)); apply; first by exists [:: C; B].
apply/activeP => //=; rewrite !in_set1 /= andbT.
by apply: (@ancestors_ancestral _ G _ C D) => //; apply/ancestors_self/set11.
Qed.

Lemma D_separated : separated H [set D] [set A; B] [set C].
Proof.
move=> _ v _ /set1P -> target [[|u rest] -> [steps arrives _]].
  by rewrite -arrives !inE in target.
exists u; first by rewrite !inE eqxx orbT.
move: steps {arrives}; rewrite /= (H_undirected.1 u) orbb inE => /andP[/andP[_ edge] _].
by case/or3P: edge => [||/existsP[w]]; [elim/each_node: u..|elim/each_node: w].
Qed.

Lemma A_connected : ~ separated H [set A] [set D] [set B].
Proof.
case/(_ A D [:: A; C; D] (set11 A) (set11 D)); first by exists [:: C; D].
by elim/each_node; rewrite !inE.
Qed.

(** ** Factorization and d-separation *)

Example factorization_implies_i_map_instance : local_markov_dag G P.
Proof. by case: (factorization_implies_i_map_holds G_dag k_cpds). Qed.

Example i_map_implies_factorization_instance : forall a, P a = joint (own_cpd G P) a.
Proof.
have local := factorization_implies_i_map_instance.
apply: (i_map_implies_factorization_holds G_dag P_distribution local).2.
  exact: own_cpds G_dag _ P_distribution.1.
by move=> v a; rewrite /own_cpd => ->.
Qed.

Example ancestral_moral_criterion_instance :
  ~ separated (ancestral_moral G [set A] [set B] [set D]) [set A] [set B] [set D].
Proof. by rewrite -(ancestral_moral_criterion_holds G_dag); [apply: A_d_connected | apart]. Qed.

Example d_separation_sound_instance : independent P [set D] [set A; B] [set C].
Proof. by apply: (d_separation_sound_holds G_dag P_factorizes _ D_d_separated); apart. Qed.

(** So d-separation would not be sound if it ignored a collider's descendants. *)
Example d_separation_complete_instance : exists Q : outcome four -> rat,
  [/\ distribution Q, positive Q, factorizes_dag G Q & ~ independent Q [set A] [set B] [set D]].
Proof. by apply: (d_separation_complete_holds _ G_dag two_states _ A_d_connected); apart. Qed.

Example d_separation_maximal_instance (Q : outcome four -> rat) :
  factorizes_dag G Q -> independent Q [set D] [set A; B] [set C].
Proof. by apply: (d_separation_maximal_holds _ G_dag two_states _).2 D_d_separated Q; apart. Qed.

(** ** The graphoid rules *)

Example symmetry_instance : independent P [set A; B] [set D] [set C].
Proof. by apply: (symmetry_holds P_distribution _ d_separation_sound_instance); apart. Qed.

Example decomposition_instance : independent P [set D] [set A] [set C].
Proof. by apply: (decomposition_holds P_distribution _ d_separation_sound_instance); apart. Qed.

Example weak_union_instance : independent P [set D] [set A] [set C; B].
Proof. by apply: (weak_union_holds P_distribution _ d_separation_sound_instance); apart. Qed.

Lemma D_given_C_A : independent P [set D] [set B] [set C; A].
Proof.
apply: (weak_union_holds P_distribution); first by apart.
by rewrite setUC; apply: d_separation_sound_instance.
Qed.

Example contraction_instance : independent P [set D] [set A; B] [set C].
Proof.
by apply: (contraction_holds P_distribution _ decomposition_instance D_given_C_A); apart.
Qed.

Example intersection_instance : independent P [set D] [set A; B] [set C].
Proof.
by apply: (intersection_holds P_distribution P_positive _ weak_union_instance D_given_C_A); apart.
Qed.

(** ** The moral graph, as a Markov network *)

Example moral_graph_i_map_instance : factorizes H P /\ global_markov H P.
Proof. exact: moral_graph_i_map_holds G_dag P_factorizes. Qed.

Example separation_sound_instance : independent P [set D] [set A; B] [set C].
Proof.
by apply: (separation_sound_holds H_undirected moral_graph_i_map_instance.1 _ D_separated); apart.
Qed.

Example separation_complete_instance : exists Q : outcome four -> rat,
  factorizes H Q /\ ~ independent Q [set A] [set D] [set B].
Proof.
have [|I [scope [phi [Q [factors normalized dependent _]]]]] :=
  separation_complete_holds [realFieldType of rat] H_undirected two_states _ A_connected.
  by apart.
by exists Q; split=> //; exists I, scope, phi.
Qed.

Example global_implies_local_instance : local_markov H P.
Proof.
exact: global_implies_local_holds H_undirected P_distribution moral_graph_i_map_instance.2.
Qed.

Example local_implies_pairwise_instance : pairwise_markov H P.
Proof.
exact: local_implies_pairwise_holds H_undirected P_distribution global_implies_local_instance.
Qed.

Example pairwise_implies_global_instance : global_markov H P.
Proof.
have pairwise := local_implies_pairwise_instance.
exact: pairwise_implies_global_holds H_undirected P_distribution P_positive pairwise.
Qed.

Example hammersley_clifford_instance : factorizes H P.
Proof.
have pairwise := local_implies_pairwise_instance.
by case: (hammersley_clifford_holds H_undirected P_distribution P_positive pairwise).
Qed.

Example factorization_iff_i_map_instance : factorizes H P <-> global_markov H P.
Proof. exact: factorization_iff_i_map_holds H_undirected P_distribution P_positive. Qed.

(** ** A context: when A = 0, the edge B -> C is spurious *)

Lemma B_spurious : spurious G k [set A] (first_outcome four) B C.
Proof.
rewrite /spurious inE /=; apply/forallP => a; apply/forallP => b.
apply/implyP => /andP[/agreeP inside /agreeP ab]; apply/eqP/same_row => [|c].
  by rewrite ab // !inE.
rewrite /weight !(bigD1 A (P := mem (C |: _))) /= ?inE // !ffunE inE /=.
by rewrite -(ab A) ?inE // inside ?inE // ffunE.
Qed.

Example csi_separation_sound_instance :
  independent_in_context P [set B] [set D] set0 [set A] (first_outcome four).
Proof.
apply: (csi_separation_sound_holds G_dag k_cpds); first by apart.
move=> _ _ t /set1P -> /set1P -> [[|u rest] _ [//= /andP[step _] _ _]].
by elim/each_node: u step; rewrite // B_spurious.
Qed.

(** ** The naive Markov model, with three features, integer weights, and 2 in place of e *)

Definition power (s : int) : rat := 2%:R ^ s.
Definition potentials := @naive_potential _ _ power 3 (-1) (fun i => i.+1%:Z).
Definition naive_P a := (\prod_v potentials v a) / \sum_b \prod_v potentials v b.

Example naive_markov_logistic_instance (a : outcome (naive 3)) : a None = true ->
  conditional naive_P [set None] (~: [set None]) a =
  sigmoid power (score (-1) (fun i => i.+1%:Z) a).
Proof.
have laws : exponential power by split=> [s|s t]; [apply: exprz_gt0 | apply: expfzDr].
move=> is_one; apply: (naive_markov_logistic_holds laws _ is_one).1; split=> //.
rewrite -(marginal_none _ a); apply: marginal_positive => b.
by apply: prodr_gt0 => -[i|] _; apply: laws.1.
Qed.

(** ** Hammersley-Clifford is false without positivity

    Take four copies of one fair coin, and the graph with no edge. *)

Definition tails := first_outcome four.
Definition heads : outcome four := [ffun v => ord_max].
Definition copies a : rat := ((a == tails)%:R + (a == heads)%:R) / 2%:R.

Lemma copies_marginal X a :
  marginal copies X a = ((agree X a tails)%:R + (agree X a heads)%:R) / 2%:R.
Proof.
rewrite /marginal -mulr_suml big_split /=.
suff one c : \sum_(b | agree X a b) (b == c)%:R = (agree X a c)%:R :> rat by rewrite !one.
rewrite big_mkcond (bigD1 c) //= eqxx big1 ?addr0 => [|b /negbTE ->]; last exact: if_same.
by case: agree.
Qed.

Lemma one_side (X : {set four}) v a : v \in X -> agree X a tails && agree X a heads = false.
Proof.
by move=> vX; apply/andP => -[/agreeP/(_ v vX) at_v /agreeP/(_ v vX)]; rewrite at_v !ffunE.
Qed.

Example positivity_is_needed : let no_edge : rel four := fun _ _ => false in
  [/\ undirected no_edge, distribution copies, pairwise_markov no_edge copies
    & ~ factorizes no_edge copies].
Proof.
have everywhere a b : agree (set0 : {set four}) a b by apply/agreeP => v; rewrite inE.
move=> no_edge; have lines : undirected no_edge by []; split=> //.
- split=> [a|]; first by rewrite /copies; do 2!case: (a == _).
  by rewrite -(marginal_none _ tails) copies_marginal !everywhere; apply/eqP.
- move=> u v uv _ a; have /card_gt0P[w /(one_side a)] : (0 < #|~: [set u; v]|)%N.
    by rewrite cardsCs setCK cards2 uv card_ord.
  rewrite /independent_at !copies_marginal !agree_union.
  by do 6!case: agree; move=> // _; apply/eqP.
move=> product; have : independent copies [set A] [set B] set0.
  apply: (separation_sound_holds lines product); first by apart.
  by move=> _ _ t /set1P -> /set1P -> [[|? ?] _ []].
by move/(_ tails)/eqP; rewrite !copies_marginal !agree_union !everywhere !agree_one !ffunE.
Qed.
