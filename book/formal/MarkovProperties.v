(** * The three Markov properties, and the Hammersley-Clifford theorem (chapter 8)

    The book writes down the canonical factors at once. Here they are reached one missing edge at a
    time, which needs no sum over subsets. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals Graphoids Trails Soundness.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Theorem global_implies_local_holds : global_implies_local.
Proof.
move=> R V H P lines _ global v; have [sym no_loop] := lines; apply: global.
  have apart : [disjoint [set v] & neighbours H v] by rewrite disjoints1 inE no_loop.
  by rewrite /disjoint_sets /= apart !andbT; apply/andP; split; sets.
(* Every step from [v] leads to a neighbour. *)
apply/(separatedP _ _ _ lines)/forall_inP => _ /setDP[/set1P -> _]; apply/forall_inP => u.
apply: contraL => /connectP[[_ -> |w rest /andP[/and3P[_ outside vw] _] _]].
  by rewrite !inE eqxx.
by move: outside; rewrite !inE sym vw.
Qed.

Theorem local_implies_pairwise_holds : local_implies_pairwise.
Proof.
move=> R V H P [sym no_loop] [nonnegative _] local u v uv no_edge.
have u_far : [disjoint [set u] & neighbours H u] by rewrite disjoints1 inE no_loop.
have v_far : [disjoint [set v] & neighbours H u] by rewrite disjoints1 inE sym.
have apart : [disjoint [set u] & [set v]] by rewrite disjoints1 inE.
by apply: (independent_shrink nonnegative) (local u); sets.
Qed.

Section HammersleyClifford.
Variables (R : realFieldType) (V : variables).
Implicit Types (u v : V) (K : {set V}) (a b : outcome V) (f g : outcome V -> R).
Implicit Types allowed : pred {set V}.

(** [f] is a product of positive factors, one on each allowed set. *)
Definition product_over allowed f := exists2 psi : {set V} -> outcome V -> R,
  forall K, depends_on K (psi K) /\ positive (psi K)
  & forall a, f a = \prod_(K | allowed K) psi K a.

(** The outcome [a], with [v] put back to its first state. *)
Definition reset v a := mix [set v] (first_outcome V) a.

Lemma product_over_eq allowed allowed' f g :
  allowed =1 allowed' -> f =1 g -> product_over allowed f -> product_over allowed' g.
Proof. by move=> same fg [psi good E]; exists psi => // a; rewrite -fg E (eq_bigl _ _ same). Qed.

Lemma product_over_mul allowed f g :
  product_over allowed f -> product_over allowed g -> product_over allowed (fun a => f a * g a).
Proof.
case=> phi good_phi Ef [psi good_psi Eg]; exists (fun K a => phi K a * psi K a) => [K|a].
  have [[on_phi ?] [on_psi ?]] := (good_phi K, good_psi K).
  by split=> [a b ab|a]; rewrite ?mulr_gt0 // (on_phi a b) ?(on_psi a b).
by rewrite Ef Eg big_split.
Qed.

Lemma product_over_inv allowed f :
  product_over allowed f -> product_over allowed (fun a => (f a)^-1).
Proof.
case=> psi good E; exists (fun K a => (psi K a)^-1) => [K|a]; last by rewrite E prodfV.
by have [on_psi ?] := good K; split=> [a b /on_psi ->|a]; rewrite ?invr_gt0.
Qed.

(** Fixing the state of [v] takes it out of every scope. *)
Lemma product_over_reset allowed allowed' f v : (forall K, allowed K -> allowed' (K :\ v)) ->
  product_over allowed f -> product_over allowed' (fun a => f (reset v a)).
Proof.
move=> smaller [psi good E].
exists (fun K' a => \prod_(K | allowed K && (K :\ v == K')) psi K (reset v a)) => [K'|a].
  split=> [|a]; last by apply: prodr_gt0 => K _; apply: (good K).2.
  apply: depends_on_product => K /andP[_ /eqP <-] a b /agreeP ab; apply/(good K).1/agreeP => u uK.
  by rewrite !ffunE; case: ifP => // uv; rewrite ab // inE uv.
by rewrite E (partition_big (fun K => K :\ v) allowed').
Qed.

Variables (H : rel V) (P : outcome V -> R).
Hypotheses (pos : positive P) (pairwise : pairwise_markov H P).

(** If no edge joins [u] and [v], then [P] is a factor without [v] times one without [u]. So its
    cross-ratio in those two variables is 1. *)
Lemma cross_ratio u v a : u != v -> ~~ H u v ->
  P (reset u a) * (P (reset v a) / P (reset u (reset v a))) = P a.
Proof.
move=> uv no_edge; have apart : [disjoint [set u] & [set v]] by rewrite disjoints1 inE.
pose f := conditional P [set u] (~: [set u; v]); pose g := marginal P (v |: ~: [set u; v]).
have split_P b : P b = f b * g b.
  rewrite -product_of_independent ?setUCr ?marginal_all //; last exact: pairwise.
  by move=> c; apply: ltW.
have without_v b : f (reset v b) = f b by apply/conditional_depends_on/agree_mix_outside; sets.
have without_u b : g (reset u b) = g b by apply/marginal_depends_on/agree_mix_outside; sets.
have commute : reset u (reset v a) = reset v (reset u a).
  by apply/ffunP => w; rewrite !ffunE; do 2!case: ifP.
rewrite mulrA; apply: (canLR (mulfK (lt0r_neq0 (pos _)))).
by rewrite !split_P !without_u commute !without_v mulrACA [RHS]mulrACA [f a * _]mulrC.
Qed.

(** The set [K] holds none of the listed pairs, unless an edge joins them. *)
Definition respects (pairs : seq (V * V)) K :=
  all (fun '(u, v) => (u \in K) ==> (v \in K) ==> (u != v) ==> H u v) pairs.

Lemma respects_smaller pairs v K : respects pairs K -> respects pairs (K :\ v).
Proof.
by apply: sub_all => -[x y]; rewrite !inE; case: (x != v); case: (y != v); rewrite //= implybT.
Qed.

(** Start with [P] as one factor. For each missing edge, [cross_ratio] writes [P] by three copies
    of itself, each of which has lost an end of that edge from all its scopes. *)
Lemma product_over_respects pairs : product_over (respects pairs) P.
Proof.
elim: pairs => [|[u v] pairs IH].
  exists (fun K a => if K == setT then P a else 1) => [K|a].
    by case: eqP => [->|_]; split=> // a; rewrite ?ltr01 // => b; rewrite agree_all => /eqP ->.
  by rewrite -big_mkcond big_pred1_eq.
have [joined|] := boolP ((u != v) ==> H u v).
  by apply: product_over_eq IH => // K; rewrite /= joined !implybT.
rewrite negb_imply => /andP[uv no_edge].
have lose w f : w = u \/ w = v -> product_over (respects pairs) f ->
    product_over (respects ((u, v) :: pairs)) (fun a => f (reset w a)).
  move=> is_end; apply: product_over_reset => K /(respects_smaller w) /= ->.
  by case: is_end => ->; rewrite setD11 /= ?implybT.
apply: product_over_eq (frefl _) (fun a => cross_ratio a uv no_edge) _.
apply: product_over_mul; first by apply: lose => //; left.
apply: product_over_mul; first by apply: lose => //; right.
apply/product_over_inv/(lose v (fun a => P (reset u a))); first by right.
exact: product_over_reset (@respects_smaller pairs u) IH.
Qed.

Lemma product_over_cliques : product_over (clique H) P.
Proof.
apply: product_over_eq (product_over_respects (enum {: V * V})) => // K.
apply/allP/forall_inP => [joined u uK|joined [u v] _].
  by apply/forall_inP => v vK; move: (joined (u, v)); rewrite mem_enum uK vK; apply.
by apply/implyP => /joined/forall_inP near; apply/implyP => /near.
Qed.

End HammersleyClifford.

Theorem hammersley_clifford_holds : hammersley_clifford.
Proof.
move=> R V H P _ [_ total] pos pairwise; have cliques := product_over_cliques pos pairwise.
split=> //; have [psi good product] := cliques.
have as_gibbs a : \prod_(K : {K | clique H K}) psi (val K) a = P a.
  rewrite product [RHS](reindex_omap (val : {K | clique H K} -> _) insub) => [|K joined].
    by apply: eq_bigl => K; rewrite valK eqxx (valP K).
  by rewrite insubT.
exists [finType of {K | clique H K}], val, (fun K => psi (val K)); split.
  by move=> [K joined]; have [? pos_K] := good K; do 2!split=> //; move=> a; apply/ltW/pos_K.
rewrite /gibbs (eq_bigr _ (fun a _ => as_gibbs a)) total ltr01.
by split=> // a; rewrite as_gibbs divr1.
Qed.

Theorem pairwise_implies_global_holds : pairwise_implies_global.
Proof.
move=> R V H P lines dist pos pairwise X Y Z.
exact: separation_sound_holds lines (hammersley_clifford_holds lines dist pos pairwise).1.
Qed.

Theorem factorization_iff_i_map_holds : factorization_iff_i_map.
Proof.
move=> R V H P lines dist pos; split=> [product X Y Z|global].
  exact: separation_sound_holds lines product.
apply: (hammersley_clifford_holds lines dist pos _).1.
exact/(local_implies_pairwise_holds lines dist)/global_implies_local_holds.
Qed.
