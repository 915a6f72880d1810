(** * Separation and d-separation are sound (chapters 5, 7 and 9) *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals Trails Factorization.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Soundness.
Variables (R : realFieldType) (V : variables).
Implicit Types (G H : rel V) (X Y Z W : {set V}) (P : outcome V -> R).

(** Suppose that summing out leaves the variables [W], and the factors that are [used].
    Let [side] be what [X] can reach without passing [Z]. A clique that meets it lies within it and
    [Z]. So the factors that meet [side], and the others, share only [Z]. *)
Theorem independent_of_separates H (I : finType) (used : pred I) scope (phi : I -> _) P W X Y Z :
  (forall i, used i -> clique H (scope i) /\ depends_on (scope i) (phi i)) ->
  (forall a, marginal P W a = \prod_(i | used i) phi i a) ->
  X :|: Y :|: Z \subset W -> [disjoint X & Z] -> separates H X Y Z -> independent P X Y Z.
Proof.
move=> cliques product inside XZ /forall_inP apart.
pose side := [set v | [exists x in X :\: Z, connect (induced H (~: Z)) x v]] :\: Z.
pose misses i := [disjoint scope i & side].
apply: (@independent_of_split _ _ _ (fun a => \prod_(i | used i && ~~ misses i) phi i a)
                                    (fun a => \prod_(i | used i && misses i) phi i a) W side) => //.
- by move=> a; rewrite product (bigID misses) mulrC.
- apply: depends_on_product => i /andP[/cliques[joined reads] /pred0Pn[u /andP[ui u_side]]].
  apply: depends_on_more reads; apply/subsetP => v vi; have [<-|uv] := eqVneq u v.
    by apply/setUP; left.
  move: u_side; rewrite /= !inE => /andP[uZ /exists_inP[x xX xu]].
  case vZ: (v \in Z); rewrite //= orbF; apply/exists_inP; exists x => //.
  apply: connect_trans xu (connect1 _); rewrite /induced !inE uZ vZ /=.
  by move/forall_inP/(_ u ui)/forall_inP/(_ v vi): joined; rewrite uv.
- apply: depends_on_product => i /andP[/cliques[_ reads] outside].
  by apply: depends_on_more reads; apply: subset_trans (subsetUl _ _); rewrite -disjoints_subset.
- apply/subsetP => x xX; rewrite !inE (disjointFr XZ xX); apply/exists_inP.
  by exists x; rewrite // inE (disjointFr XZ xX).
apply/pred0P => y /=; apply/andP => -[yY /setDP[]]; rewrite inE => /exists_inP[x xX xy] _.
by move/forall_inP/(_ y yY): (apart x xX); rewrite xy.
Qed.

(** A node and its parents are a clique of the moral graph. *)
Lemma family_clique G v : clique (moral G) (v |: parents G v).
Proof.
apply/forall_inP => u; rewrite !inE => uv; apply/forall_inP => w; rewrite !inE => wv.
apply/implyP => uw; rewrite /moral uw /=.
case/orP: uv uw => [/eqP ->|uv]; case/orP: wv => [/eqP ->|wv]; rewrite ?eqxx ?uv ?wv ?orbT // => _.
by apply/or3P/Or33/existsP; exists v; rewrite uv.
Qed.

End Soundness.

Theorem separation_sound_holds : separation_sound.
Proof.
move=> R V H P X Y Z lines [I [scope [phi [factors [_ normalized]]]]] apart.
move/(separatedP _ _ _ lines) => separation; pose total := \sum_b \prod_i phi i b.
apply: (@eq_independent _ _ (fun a => total^-1 * \prod_i phi i a)).
  by move=> a; rewrite normalized mulrC.
apply/independent_scale/(@independent_of_separates _ _ H I predT scope phi _ setT) => //.
- by move=> i _; case: (factors i) => joined [].
- by move=> a; rewrite marginal_all.
by move: apart; sets.
Qed.

(** Sum out all but the ancestors of [X], [Y] and [Z]. What is left factorizes over their moral
    graph, in which [Z] separates [X] from [Y]. *)
Theorem d_separation_sound_holds : d_separation_sound.
Proof.
move=> R V G P X Y Z acyclic [k tables product] apart /(d_separatedP acyclic apart) separation.
apply: (@eq_independent _ _ (joint k)) => [a|]; first by rewrite product.
pose kept := ancestors G (X :|: Y :|: Z).
have upward : ancestral G kept := @ancestors_ancestral _ _ _.
pose family v := v |: parents G v.
apply: (@independent_of_separates _ _ _ _ (mem kept) family k _ kept) separation.
- move=> v /= v_kept; split; last exact: cpd_depends_on.
  rewrite /family; suff -> : parents G v = parents (induced G kept) v by apply: family_clique.
  by apply/setP => u; rewrite ![u \in parents _ _]inE /induced v_kept andb_idl // => /upward; apply.
- by move=> a; apply: (sum_out acyclic).
- by apply/subsetP => v; apply: ancestors_self.
by move: apart; sets.
Qed.

Theorem moral_graph_i_map_holds : moral_graph_i_map.
Proof.
move=> R V G P acyclic [k tables product]; suff over_moral : factorizes (moral G) P.
  by split=> // X Y Z; apply: separation_sound_holds (moral_undirected G) over_moral.
exists V, (fun v => v |: parents G v), k; split.
  by move=> v; split; [apply: family_clique | case: (tables v)].
by rewrite /gibbs (joint_distribution acyclic tables).2 ltr01; split=> // a; rewrite divr1 product.
Qed.
