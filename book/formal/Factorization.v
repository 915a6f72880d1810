(** * A distribution factorizes over a DAG if and only if the DAG is an I-map (chapter 4) *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals Graphoids Trails.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Dags.
Variables (R : realFieldType) (V : variables) (G : rel V).
Implicit Types (u v : V) (U : {set V}) (a b : outcome V).
Hypothesis acyclic : dag G.

(** ** Ancestral sets *)

(** An arrow leads to a node with more non-descendants, so these numbers order the nodes. *)
Lemma nondescendants_grow u v : G u v -> (#|nondescendants G u| < #|nondescendants G v|)%N.
Proof.
move=> uv; apply/proper_card/properP; split; last by exists u; rewrite inE ?connect0 ?acyclic.
by apply/subsetP => w; rewrite !inE; apply/contra/connect_trans/connect1.
Qed.

Lemma has_root U : U != set0 -> exists2 v, v \in U & forall u, G u v -> u \notin U.
Proof.
case/set0Pn=> w /(arg_minnP (fun v => #|nondescendants G v|))[v vU least]; exists v => // u uv.
by apply: contraL (nondescendants_grow uv) => /least; rewrite -leqNgt.
Qed.

Lemma has_last U : U != set0 -> exists2 v, v \in U & U :\ v \subset nondescendants G v.
Proof.
case/set0Pn=> w /(arg_maxnP (fun v => #|nondescendants G v|))[v vU most]; exists v => //.
apply/subsetP => u /setD1P[uv /most /= fewer]; rewrite inE.
apply/connectP => -[[_ /eqP|c rest /= /andP[vc steps] arrives]]; first exact/negP.
move: fewer; apply/negP; rewrite -ltnNge (leq_trans (nondescendants_grow vc)) //.
apply/subset_leq_card/subsetP => x; rewrite !inE; apply/contra/connect_trans.
by apply/connectP; exists rest.
Qed.

Lemma parents_nondescendants v : parents G v \subset nondescendants G v.
Proof. by apply/subsetP => u; rewrite !inE; apply: acyclic. Qed.

Lemma own_descendant v : [disjoint [set v] & nondescendants G v].
Proof. by rewrite disjoints1 inE connect0. Qed.

Lemma nondescendants_ancestral v : ancestral G (nondescendants G v).
Proof. by move=> p c pc; rewrite !inE; apply: contra => /connect_trans; apply; apply: connect1. Qed.

Lemma ancestral_parents U v : ancestral G U -> v \in U -> parents G v \subset U.
Proof. by move=> upward vU; apply/subsetP => u; rewrite inE => /upward; apply. Qed.

Lemma ancestral_add U v : ancestral G U -> parents G v \subset U -> ancestral G (v |: U).
Proof.
move=> upward /subsetP inside p c pc /setU1P[E|cU]; apply/setU1r; last exact: upward pc cU.
by rewrite inside // inE -E.
Qed.

(** ** Factorization implies the local independences *)

Section Network.
Variable k : V -> outcome V -> R.
Hypothesis tables : cpds G k.

Lemma cpd_depends_on v : depends_on (v |: parents G v) (k v).
Proof. by case: (tables v) => -[]. Qed.

Lemma joint_nonnegative a : 0 <= joint k a.
Proof. by apply: prodr_ge0 => v _; case: (tables v) => -[]. Qed.

Lemma ancestral_depends_on U : ancestral G U -> depends_on U (fun a => \prod_(v in U) k v a).
Proof.
move=> upward; apply: depends_on_product => v vU; apply: depends_on_more (@cpd_depends_on v).
by rewrite subUset sub1set vU ancestral_parents.
Qed.

(** Summing out: the marginal on an ancestral set is the product of that set's own CPDs. *)
Theorem sum_out U a : ancestral G U -> marginal (joint k) U a = \prod_(v in U) k v a.
Proof.
have [n] := ubnP #|~: U|; elim: n U a => // n IH U a fewer upward.
have [none|/has_root[v outside root]] := eqVneq (~: U) set0.
  by rewrite -[U]setCK none setC0 marginal_all; apply: eq_bigl => v; rewrite inE.
have vU : v \notin U by rewrite -in_setC.
have inside : parents G v \subset U by apply/subsetP => u; rewrite inE => /root; rewrite inE negbK.
rewrite (@sum_rule _ _ _ U [set v]) 1?disjoint_sym ?disjoints1 //.
rewrite -[RHS]mul1r -[X in X * _]((tables v).2 a) mulr_suml; apply: eq_bigr => b ab.
rewrite setUC IH ?big_setU1 //=; last exact: ancestral_add.
  by rewrite (ancestral_depends_on upward (agree_subset _ ab)) // subsetC sub1set.
by move: fewer; rewrite (cardsD1 v) outside setDE -setCU setUC.
Qed.

Lemma joint_distribution : distribution (joint k).
Proof.
split; first exact: joint_nonnegative.
by rewrite -(marginal_none _ (first_outcome V)) sum_out ?big_set0 // => u v; rewrite inE.
Qed.

Lemma marginal_nondescendants v a : marginal (joint k) (v |: nondescendants G v) a =
  k v a * marginal (joint k) (nondescendants G v) a.
Proof.
have upward := @nondescendants_ancestral v.
rewrite !sum_out ?big_setU1 -?disjoints1 ?own_descendant //.
exact: ancestral_add (parents_nondescendants v).
Qed.

Lemma joint_local_markov : local_markov_dag G (joint k).
Proof.
move=> v; have inside := parents_nondescendants v; have apart := own_descendant v.
apply: (@independent_of_split _ _ _ _ _ _ [set v] _ _ _ (marginal_nondescendants v)).
- exact: cpd_depends_on.
- by apply: depends_on_more (@marginal_depends_on _ _ _ _); sets.
all: by sets.
Qed.

(** Sum the other non-descendants out of [marginal_nondescendants]. *)
Lemma joint_conditionals : conditionals_of G (joint k) k.
Proof.
move=> v a /lt0r_neq0 possible; apply: (canRL (mulfK possible)).
have inside := parents_nondescendants v; have apart := own_descendant v.
pose others := nondescendants G v :\: parents G v.
rewrite (@sum_rule _ _ _ (parents G v) others); last by sets.
rewrite (@sum_rule _ _ _ (v |: parents G v) others); last by sets.
rewrite mulr_sumr -setUA; have -> : parents G v :|: others = nondescendants G v by sets.
apply: eq_bigr => b ab; rewrite marginal_nondescendants; congr (_ * _).
by apply/cpd_depends_on/(agree_subset _ ab); sets.
Qed.

End Network.

(** ** The local independences imply factorization *)

Section Distribution.
Variable P : outcome V -> R.
Hypothesis nonnegative : forall a, 0 <= P a.

(** The conditional probabilities. An impossible row is sure of the first state. *)
Definition own_cpd v a :=
  if 0 < marginal P (parents G v) a then conditional P [set v] (parents G v) a
  else (agree [set v] (first_outcome V) a)%:R.

Lemma own_cpds : cpds G own_cpd.
Proof.
move=> v; have inside := parents_nondescendants v; have apart := own_descendant v.
split; first split=> [a b ab|a]; rewrite /own_cpd.
- rewrite (conditional_depends_on P ab); move: ab; rewrite agree_union !agree_one.
  by case/andP=> /eqP -> /(marginal_depends_on P) ->.
- by case: ifP; rewrite ?ler0n // divr_ge0 // marginal_nonnegative.
move=> a; have row b : agree (~: [set v]) a b ->
    marginal P (parents G v) b = marginal P (parents G v) a.
  by move=> ab; apply/esym/marginal_depends_on/(agree_subset _ ab); sets.
under eq_bigr => b /row same do rewrite /conditional same setUC.
case possible: (0 < marginal P (parents G v) a).
  by rewrite -mulr_suml -sum_rule ?divff ?lt0r_neq0 //; sets.
exact: sum_one_state.
Qed.

Hypotheses (total : \sum_a P a = 1) (local : local_markov_dag G P).

(** The chain rule, from the last node back. Each node needs only its parents as its condition. *)
Lemma product_of_conditionals k : conditionals_of G P k -> forall a, P a = joint k a.
Proof.
move=> own a; suff product U : ancestral G U -> marginal P U a = \prod_(v in U) k v a.
  by rewrite -marginal_all product => [|u v]; rewrite ?inE //; apply: eq_bigl => v; rewrite inE.
have [n] := ubnP #|U|; elim: n U => // n IH U fewer upward.
have [->|/has_last[v vU earlier]] := eqVneq U set0; first by rewrite big_set0 marginal_none.
have inside : parents G v \subset U :\ v.
  have := ancestral_parents upward vU; have := parents_nondescendants v.
  by have := own_descendant v; sets.
have forgets : independent P [set v] (U :\ v :\: parents G v) (parents G v).
  by apply: (independent_shrink nonnegative) (local v); have := own_descendant v; sets.
have := product_of_independent nonnegative a forgets; rewrite -setUA.
have -> : U :\ v :\: parents G v :|: parents G v = U :\ v by sets.
rewrite setD1K // (big_setD1 v) //= -IH => [->||p c pc cU].
- have [/own -> //|] := boolP (0 < marginal P (parents G v) a).
  rewrite lt0r marginal_nonnegative // andbT negbK => /eqP zero.
  by rewrite (marginal_zero nonnegative inside zero) !mulr0.
- by move: fewer; rewrite (cardsD1 v) vU.
rewrite !inE (upward p c) ?andbT //; last by case/setD1P: cU.
by move: (subsetP earlier c cU); rewrite inE; apply: contraNneq => <-; apply: connect1.
Qed.

End Distribution.
End Dags.

Theorem factorization_implies_i_map_holds : factorization_implies_i_map.
Proof.
move=> R V G k acyclic tables.
split; first exact: joint_distribution tables.
  exact: joint_local_markov.
exact: joint_conditionals.
Qed.

Theorem i_map_implies_factorization_holds : i_map_implies_factorization.
Proof.
move=> R V G P acyclic [nonnegative total] local.
have product := product_of_conditionals acyclic nonnegative total local.
split=> [|k _ /product //]; exists (own_cpd G P); first exact: own_cpds.
by apply: product => v a; rewrite /own_cpd => ->.
Qed.
