(** * The three Markov properties, and the Hammersley-Clifford theorem (chapter 8) *)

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

(** ** Moebius inversion, for products *)

Section Moebius.
Variables (R : realFieldType) (T : finType).
Implicit Types (v : T) (K S U : {set T}) (f : {set T} -> R).

Definition moebius f K := \prod_(S : {set T} | S \subset K) f S ^ ((-1) ^+ #|K :\: S|).

(** The subsets of a set with one more node come in pairs: without that node, and with it. *)
Lemma paired_subsets f v K : v \notin K ->
  \prod_(S : {set T} | S \subset v |: K) f S = \prod_(S : {set T} | S \subset K) (f (v |: S) * f S).
Proof.
move=> vK; have without S : (S \subset v |: K) && (v \notin S) = (S \subset K).
  by rewrite -subsetD1 setU1K.
rewrite big_split (bigID (fun S => v \in S)) /= (eq_bigl _ _ without); congr (_ * _).
rewrite (reindex_onto (fun S => v |: S) (fun S => S :\ v)) => [|S /andP[_ /setD1K] //].
apply: eq_bigl => S; rewrite -without setU11 andbT subUset subsetUl; congr andb.
by apply/eqP/idP => [<-|/setU1K]; rewrite ?setD11.
Qed.

(** The two sets of a pair have opposite signs. *)
Lemma moebius_step f v K : v \notin K ->
  moebius f (v |: K) = moebius (fun S => f (v |: S) / f S) K.
Proof.
move=> vK; rewrite /moebius paired_subsets //; apply: eq_bigr => S inside.
have apart : [disjoint [set v] & K] by rewrite disjoints1.
have -> : (v |: K) :\: (v |: S) = K :\: S by sets.
have -> : (v |: K) :\: S = v |: (K :\: S) by sets.
by rewrite cardsU1 inE (negbTE vK) andbF exprS mulN1r -exprz_inv expfzMl.
Qed.

Lemma moebius_inversion f U : (forall S, f S != 0) ->
  \prod_(K : {set T} | K \subset U) moebius f K = f U.
Proof.
have [n] := ubnP #|U|; elim: n U f => // n IH U f fewer nonzero.
have [->|[v vU]] := set_0Vmem U.
  by rewrite /moebius !(big_pred1 set0 (@subset0 _)) setDv cards0.
rewrite -(setD1K vU) paired_subsets ?setD11 //; rewrite (cardsD1 v) vU in fewer.
under eq_bigr => K do [rewrite subsetD1 => /andP[_ vK]; rewrite moebius_step //].
by rewrite big_split /= !IH ?divfK // => S; rewrite mulf_neq0 ?invr_neq0.
Qed.

End Moebius.

(** ** The canonical factors *)

Section CanonicalFactors.
Variables (R : realFieldType) (V : variables) (H : rel V) (P : outcome V -> R) (c : outcome V).
Implicit Types (u v : V) (K S : {set V}) (a b : outcome V).
Hypotheses (pos : positive P) (pairwise : pairwise_markov H P).

Lemma canonical_depends_on K : depends_on K (canonical P c K).
Proof.
apply: depends_on_product => S /subsetP inside a b /agreeP ab; congr (P _ ^ _).
by apply/ffunP => v; rewrite !ffunE; case: ifP => // /inside/ab.
Qed.

Lemma canonical_positive K : positive (canonical P c K).
Proof. by move=> a; apply: prodr_gt0 => S _; apply: exprz_gt0. Qed.

(** If no edge joins [u] and [v], then [P] is a factor without [v] times one without [u]. So what
    a change of [u] does to [P] is the same at either state of [v]. *)
Lemma same_ratio u v a S : u != v -> ~~ H u v ->
  P (mix (u |: (v |: S)) a c) / P (mix (v |: S) a c) = P (mix (u |: S) a c) / P (mix S a c).
Proof.
move=> uv no_edge; have apart : [disjoint [set u] & [set v]] by rewrite disjoints1 inE.
pose f := conditional P [set u] (~: [set u; v]); pose g := marginal P (v |: ~: [set u; v]).
have product b : P b = f b * g b.
  rewrite -product_of_independent ?setUCr ?marginal_all //; last exact: pairwise.
  by move=> b'; apply: ltW.
have unseen w K S' : [disjoint K & [set w]] -> agree K (mix (w |: S') a c) (mix S' a c).
  by move=> far; apply/agreeP => x xK; rewrite !ffunE in_setU (disjointFr far xK).
have without_v S' : f (mix (v |: S') a c) = f (mix S' a c).
  by apply/conditional_depends_on/unseen; sets.
have without_u S' : g (mix (u |: S') a c) = g (mix S' a c).
  by apply/marginal_depends_on/unseen; sets.
have cancel b x : x * g b / P b = x / f b.
  by rewrite product -mulf_div divff ?mulr1 // lt0r_neq0 // marginal_positive.
by rewrite ![P (mix (u |: _) _ _)]product !without_u !cancel setUCA !without_v.
Qed.

(** So the subsets of a set that is no clique come in fours, which cancel. *)
Lemma canonical_off_cliques K a : ~~ clique H K -> canonical P c K a = 1.
Proof.
case/forall_inPn=> u uK /forall_inPn[v vK]; rewrite negb_imply => /andP[uv no_edge].
have vKu : v \in K :\ u by rewrite !inE eq_sym uv.
rewrite -[LHS]/(moebius (fun S => P (mix S a c)) K) -(setD1K uK) moebius_step ?setD11 //.
rewrite -(setD1K vKu) moebius_step ?setD11 //; apply: big1 => S _.
by rewrite same_ratio // divff ?exp1rz // lt0r_neq0 // divr_gt0.
Qed.

Lemma canonical_product a : P a = \prod_(K | clique H K) canonical P c K a.
Proof.
have {1}-> : a = mix setT a c by apply/ffunP => v; rewrite ffunE inE.
rewrite -(@moebius_inversion _ _ (fun S => P (mix S a c))) => [|S]; last exact: lt0r_neq0.
rewrite (eq_bigl _ _ (@subsetT _)) [RHS]big_mkcond; apply: eq_bigr => K _.
by case: ifPn => // /canonical_off_cliques; apply.
Qed.

End CanonicalFactors.

Theorem hammersley_clifford_holds : hammersley_clifford.
Proof.
move=> R V H P _ [_ total] pos pairwise.
have good c K := conj (@canonical_depends_on _ _ P c K) (canonical_positive c pos K).
split=> [|c]; last by split; [apply: good | apply: canonical_product].
pose psi := canonical P (first_outcome V).
have product := canonical_product (first_outcome V) pos pairwise.
have as_gibbs a : \prod_(K : {K | clique H K}) psi (val K) a = P a.
  rewrite product [RHS](reindex_omap (val : {K | clique H K} -> _) insub) => [|K joined].
    by apply: eq_bigl => K; rewrite valK eqxx (valP K).
  by rewrite insubT.
exists [finType of {K | clique H K}], val, (fun K => psi (val K)); split.
  move=> [K joined]; have [reads pos_K] := good (first_outcome V) K.
  by do 2!split=> //; move=> a; apply/ltW/pos_K.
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
