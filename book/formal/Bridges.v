(** * A path in the moral graph that no common child leads back to (chapter 5)

    This is the choice of the path in the proof that d-separation is complete. A bridge is a set
    of nodes outside [Z] that joins [x] to [y] in the ancestral moral graph. We take a bridge that
    lies as low in the DAG as it can. Then no directed path outside [Z] leads from a common child
    of two of its nodes back to the bridge, for that would give a lower one. *)

From mathcomp Require Import all_ssreflect.
From PGM Require Import Statements Trails.
Set Implicit Arguments.
Unset Strict Implicit.

(** ** Paths within a set *)

Section Paths.
Variables (V : variables) (H : rel V).
Implicit Types (B C S : {set V}) (x y : V).

Definition joined_within B := connect (induced H B).

Lemma joined_step B x y : x \in B -> y \in B -> H x y -> joined_within B x y.
Proof. by move=> xB yB xy; apply/connect1/and3P. Qed.

Lemma joined_more B C x y : B \subset C -> joined_within B x y -> joined_within C x y.
Proof. by move/subsetP=> BC; apply: connect_sub => u v /and3P[/BC uC /BC]; apply: joined_step. Qed.

Lemma joined_start B x y : joined_within B x y -> x != y -> x \in B.
Proof. by case/connectP=> [[_ ->|u rest /andP[/andP[]]]] //; rewrite eqxx. Qed.

(** What passes along each edge passes along a path. *)
Lemma spreads (Q : V -> Prop) x y : (forall u v, H u v -> Q u -> Q v) ->
  connect H x y -> Q x -> Q y.
Proof.
move=> step /connectP[rest edges ->].
by elim: rest x edges => //= u rest IH x /andP[/step xu /IH onward] /xu.
Qed.

(** Stop a path at its end, or at its first node in [S]. It has met no other node of [S]. *)
Lemma first_entry B S x y : joined_within B x y ->
  exists2 entry, entry \in y |: S & {in S :\ entry, forall v, joined_within (B :\ v) x entry}.
Proof.
case/connectP=> rest + ->; elim: rest x => [|u rest IH] x /=.
  by exists x => [|v _]; [apply: setU11 | apply: connect0].
case/andP=> /and3P[xB uB xu] /IH[entry stops avoids].
have [xS|xS] := boolP (x \in S); first by exists x => [|v _]; [apply: setU1r | apply: connect0].
exists entry => // v other; have /setD1P[not_entry vS] := other.
apply: connect_trans (avoids v other); apply: joined_step => //.
  by rewrite !inE xB andbT; apply: contraNneq xS => ->.
have [same|] := eqVneq u entry; last exact: joined_start (avoids v other).
by rewrite !inE uB same eq_sym not_entry.
Qed.

Hypothesis H_symmetric : symmetric H.

Lemma joined_sym B x y : joined_within B x y = joined_within B y x.
Proof. by apply: sym_connect_sym => u v; rewrite /induced H_symmetric andbCA. Qed.

(** Of three nodes, one is neither the first nor the last that a path meets. The path can do
    without that one, if there is another way between the other two. *)
Lemma bypass B S x y : joined_within B x y -> 2 < #|S| ->
  exists2 v, v \in S & forall C, B :\ v \subset C ->
    {in S :\ v &, forall p q, joined_within C p q} -> joined_within C x y.
Proof.
move=> joined three; have [p p_stops from_x] := first_entry S joined.
move: joined; rewrite joined_sym => /(first_entry S)[q q_stops from_y].
have /subsetPn[v vS] : ~~ (S \subset [set p; q]).
  apply: contraL three => /subset_leq_card/leq_trans small.
  by rewrite -leqNgt small // cards2 !ltnS leq_b1.
rewrite !inE => /norP[vp vq]; exists v => // C BC others.
have xp : joined_within C x p by apply/(joined_more BC)/from_x/setD1P.
have qy : joined_within C q y by rewrite joined_sym; apply/(joined_more BC)/from_y/setD1P.
case/setU1P: p_stops => [<- //|pS]; case/setU1P: q_stops => [<- //|qS].
apply: connect_trans xp (connect_trans _ qy).
by apply: others; apply/setD1P; rewrite eq_sym.
Qed.

End Paths.

(** ** Weights that fall along the arrows *)

Section Weights.
Variables (V : variables) (G : rel V).
Hypothesis acyclic : dag G.

Definition below v := [set u | [exists child, G v child && connect G child u]].
Definition weight (B : {set V}) := \sum_(v in B) #|V|.+1 ^ #|below v|.

Lemma belowP v u : reflect (exists2 child, G v child & connect G child u) (u \in below v).
Proof. by rewrite inE; apply: exists_inP. Qed.

Lemma not_below_itself v : v \notin below v.
Proof. by apply/belowP => -[child /acyclic/negP]. Qed.

Lemma fewer_below v u : u \in below v -> #|below u| < #|below v|.
Proof.
move=> uv; apply/proper_card/properP; split; last by exists u; rewrite ?not_below_itself.
case/belowP: uv => child arrow down; apply/subsetP => w /belowP[next /connect1 step further].
by apply/belowP; exists child => //; apply: connect_trans down (connect_trans step further).
Qed.

(** A node outweighs all the nodes below it together. *)
Lemma weight_below v : weight (below v) < #|V|.+1 ^ #|below v|.
Proof.
rewrite -(ltn_pmul2l (ltn0Sn #|V|)) big_distrr /=.
apply: (@leq_ltn_trans (\sum_(u in below v) #|V|.+1 ^ #|below v|)).
  by apply: leq_sum => u /fewer_below fewer; rewrite -expnS leq_pexp2l.
by rewrite sum_nat_const ltn_pmul2r ?expn_gt0 // ltnS max_card.
Qed.

(** So a set gets lighter when one node gives way to nodes below it. *)
Lemma weight_falls (B C : {set V}) v : v \in B -> C \subset B :\ v :|: below v ->
  weight C < weight B.
Proof.
move=> vB /subsetP inside; apply: (@leq_ltn_trans (weight (below v) + weight (B :\ v))).
  rewrite /weight !(big_mkcond (fun u => u \in _)) -big_split; apply: leq_sum => u _ /=.
  by case: ifP => // /inside/setUP[]->; rewrite ?leq_addl ?leq_addr.
by rewrite [weight B](big_setD1 v vB) ltn_add2r weight_below.
Qed.

End Weights.

(** ** The lightest bridge *)

Section Bridges.
Variables (V : variables) (G : rel V) (x y : V) (Z : {set V}).
Hypothesis acyclic : dag G.
Let A := ancestors G ([set x; y] :|: Z).
Let M := ancestral_moral G [set x] [set y] Z.
Let M_symmetric : symmetric M := proj1 (moral_undirected _).

Definition bridge (B : {set V}) := (B \subset A :\: Z) && joined_within M B x y.

(** A directed path leads from [u] to [v], and has no node of [Z] before its end. *)
Definition flows := connect (fun u v => (u \notin Z) && G u v).

(** Nothing flows back to [B] from a common child of two of its nodes. *)
Definition no_return (B : {set V}) := forall s t child w,
  s \in B -> t \in B -> s != t -> G s child -> G t child -> flows child w -> w \notin B.

Lemma flows_connect u v : flows u v -> connect G u v.
Proof. by apply: connect_sub => p q /andP[_ /connect1]. Qed.

Lemma moral_arrow u v : G u v -> v \in A -> M u v.
Proof.
move=> uv vA; rewrite /M /ancestral_moral /moral (dag_distinct acyclic uv).
by rewrite /induced uv vA (ancestors_ancestral uv vA).
Qed.

Lemma moral_parents s t child : s != t -> G s child -> G t child -> child \in A -> M s t.
Proof.
move=> st sc tc cA; apply/andP; split=> //; apply/or3P/Or33/existsP; exists child.
by rewrite /induced sc tc cA (ancestors_ancestral sc cA) (ancestors_ancestral tc cA).
Qed.

(** A flow from a child of [s] to a node of a bridge is a path in the moral graph. *)
Lemma joined_of_flow (C : {set V}) s child w :
  s \in C -> G s child -> flows child w -> w \in A :\: Z ->
  (forall u, connect G child u -> u \in A :\: Z -> u \in C) -> joined_within M C s w.
Proof.
move=> sC arrow /connectP[rest edges ->] {w}.
elim: rest s child sC arrow edges => [|next rest IH] s child sC arrow /=.
  move=> _ allowed inside; apply: joined_step (inside _ _ allowed) (moral_arrow _ _) => //.
  by case/setDP: allowed.
case/andP=> /andP[outside step] edges allowed inside.
have cA : child \in A.
  apply: ancestors_connect (connect_trans (connect1 step) _) (subsetP (subsetDl A Z) _ allowed).
  exact/flows_connect/(path_connect edges)/mem_last.
have cC : child \in C by apply/inside/setDP.
apply: connect_trans (joined_step sC cC (moral_arrow arrow cA)) (IH _ _ cC step edges allowed _).
by move=> u /(connect_trans (connect1 step)); apply: inside.
Qed.

(** The set [B], with [v] replaced by all the nodes below it that a bridge may use. *)
Definition lowered (B : {set V}) v := B :\ v :|: below G v :&: (A :\: Z).

(** Let a common child of [s] and [t] flow to [w]. Without [w], a moral edge joins [s] and [t].
    Without one parent, the flow joins the other to [w], and runs below the first. *)
Lemma detour (B : {set V}) s t child w v : B \subset A :\: Z -> [set s; t; w] \subset B ->
  G s child -> G t child -> flows child w -> v \in [set s; t; w] ->
  {in [set s; t; w] :\ v &, forall p q, joined_within M (lowered B v) p q}.
Proof.
move=> /subsetP allowed three sc tc flow chosen.
have kept : {subset [set s; t; w] :\ v <= lowered B v}.
  by move=> u /(subsetP (setSD _ three)) uB; apply/setUP; left.
have w_allowed : w \in A :\: Z by apply/allowed/(subsetP three); rewrite !inE eqxx orbT.
have parent u : u \in [set s; t; w] -> u != w -> G u child.
  by rewrite !inE => /orP[/orP[]|] /eqP->; rewrite ?eqxx.
have [same|vw] := eqVneq v w.
  move=> p q p_other q_other; have [->|pq] := eqVneq p q; first exact: connect0.
  apply: joined_step (kept _ p_other) (kept _ q_other) _.
  move: p_other q_other; rewrite same => /setD1P[pw /parent pc] /setD1P[qw /parent qc].
  apply: moral_parents pq (pc pw) (qc qw) (ancestors_connect (flows_connect flow) _).
  by case/setDP: w_allowed.
suff to_w p : p \in [set s; t; w] :\ v -> joined_within M (lowered B v) p w.
  by move=> p q /to_w pw /to_w; rewrite (joined_sym M_symmetric); apply: connect_trans.
move=> other; have [->|pw] := eqVneq p w; first exact: connect0.
apply: joined_of_flow (kept _ other) (parent _ _ pw) flow w_allowed _; first by case/setD1P: other.
move=> u down u_allowed; apply/setUP; right; rewrite in_setI u_allowed andbT.
by apply/belowP; exists child; first apply: parent.
Qed.

(** A return to the lightest bridge would let us lower one of its nodes. *)
Theorem bridge_without_return B0 : bridge B0 -> exists2 B, bridge B & no_return B.
Proof.
case/(arg_minnP (weight G)) => B is_bridge lightest; exists B => //.
move=> s t child w sB tB st sc tc flow; apply/negP => wB; case/andP: is_bridge => allowed joined.
have not_w u : G u child -> u != w by move/acyclic; apply: contraNneq => ->; apply: flows_connect.
have inside : [set s; t; w] \subset B by rewrite !subUset !sub1set sB tB.
have three : 2 < #|[set s; t; w]|.
  by rewrite setUC cardsU1 cards2 st !inE negb_or ![w == _]eq_sym !not_w.
have [v chosen rejoin] := bypass M_symmetric joined three.
have /lightest : bridge (lowered B v).
  rewrite /bridge subUset subsetIr (subset_trans (subsetDl _ _) allowed) /=.
  exact: rejoin (subsetUl _ _) (detour allowed inside sc tc flow chosen).
by rewrite leqNgt (weight_falls acyclic (subsetP inside _ chosen)) // setUS ?subsetIl.
Qed.

End Bridges.
