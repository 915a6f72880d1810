(** * Trails, and the ancestral moral criterion (chapters 3 and 5)

    This file is about graphs alone. It shows that d-separation, which is defined by trails, is
    separation in a moral graph. That also gives a way to decide it. *)

From mathcomp Require Import all_ssreflect.
From PGM Require Import Statements Marginals.
Set Implicit Arguments.
Unset Strict Implicit.

Section Separation.
Variable V : variables.
Implicit Types (G H : rel V) (u v : V) (X Y Z : {set V}).

(** Separation, in a form that can be computed: no path leads from [X] to [Y] once the nodes of
    [Z] are deleted. *)
Definition separates H X Y Z :=
  [forall u in X :\: Z, forall v in Y, ~~ connect (induced H (~: Z)) u v].

Lemma path_outside H Z u rest : u \notin Z ->
  path (induced H (~: Z)) u rest = path H u rest && ~~ has (mem Z) rest.
Proof.
elim: rest u => //= v rest IH u uZ; rewrite {1}/induced !inE uZ /=.
by case vZ: (v \in Z); rewrite /= ?andbF // IH ?vZ // andbA.
Qed.

Lemma separatedP H X Y Z : undirected H -> reflect (separated H X Y Z) (separates H X Y Z).
Proof.
case=> sym _; have lines : (fun u v => H u v || H v u) =2 H by move=> u v; rewrite sym orbb.
apply: (iffP forall_inP) => [apart u v t uX vY [rest -> [steps arrives _]]|apart u].
  apply/hasP; rewrite /= -implyNb; apply/implyP => uZ.
  have /apart/forall_inP/(_ v vY) : u \in X :\: Z by rewrite inE uZ.
  apply: contraR => misses; apply/connectP; exists rest => //.
  by rewrite path_outside // -(eq_path lines) steps.
case/setDP=> uX uZ; apply/forall_inP => v vY; apply/connectP => -[walk /shortenP[rest]].
rewrite path_outside // => /andP[steps misses] unique _ arrives.
have /(apart u v _ uX vY)/hasP : trail H u v (u :: rest) by exists rest; rewrite ?(eq_path lines).
by rewrite /= (negbTE uZ) (negbTE misses).
Qed.

Lemma moral_undirected G : undirected (moral G).
Proof.
split=> [u v|u]; rewrite /moral ?eqxx // eq_sym orbCA; congr [&& _ & [|| _, _ | _]].
by apply: eq_existsb => w; rewrite andbC.
Qed.

(** The moral graph of [X], [Y], [Z] and their ancestors. *)
Definition ancestral_moral G X Y Z := moral (induced G (ancestors G (X :|: Y :|: Z))).
Definition d_separates G X Y Z := separates (ancestral_moral G X Y Z) X Y Z.

(** A set is ancestral if it holds the parents of its members. *)
Definition ancestral G X := forall u v, G u v -> v \in X -> u \in X.

Lemma ancestors_self G X v : v \in X -> v \in ancestors G X.
Proof. by move=> vX; rewrite inE; apply/exists_inP; exists v. Qed.

Lemma ancestors_connect G X u v : connect G u v -> v \in ancestors G X -> u \in ancestors G X.
Proof.
rewrite !inE => uv /exists_inP[x xX vx]; apply/exists_inP; exists x => //.
exact: connect_trans uv vx.
Qed.

Lemma ancestors_ancestral G X : ancestral G (ancestors G X).
Proof. by move=> u v /connect1; apply: ancestors_connect. Qed.

Lemma dag_asymmetric G u v : dag G -> G u v -> G v u = false.
Proof. by move=> acyclic /acyclic; apply/contraNF/connect1. Qed.

Lemma dag_distinct G u v : dag G -> G u v -> u != v.
Proof. by move=> acyclic /acyclic; apply: contraNneq => ->. Qed.

End Separation.

Section ActiveTrails.
Variables (V : variables) (G : rel V) (X Y Z : {set V}).
Implicit Types (u v w : V) (rest : seq V).
Hypothesis acyclic : dag G.

(** ** An active trail, read node by node *)

Let adjacent u v := G u v || G v u.
Let open (is_collider : bool) v := if is_collider then v \in ancestors G Z else v \notin Z.

(** The trail [v :: rest] starts with an arrow into [v]. *)
Let entered v rest := if rest is w :: _ then G w v else false.

(** On the trail [u :: rest], no node after [u] blocks. *)
Fixpoint unblocked u rest :=
  if rest is v :: rest' then open (G u v && entered v rest') v && unblocked v rest' else true.

Lemma collider_cons u t v : collider G (u :: t) v =
  (if t is v' :: rest then [&& v == v', G u v & entered v rest] else false) || collider G t v.
Proof.
apply/existsP/orP => [[a /existsP[b]]|[|/existsP[a /existsP[b /and3P[inside av bv]]]]].
- rewrite infix_consl => /and3P[/orP[start|inside] av bv]; last first.
    by right; apply/existsP; exists a; apply/existsP; exists b; rewrite inside av.
  left; case: t start => [|v' [|w rest]]; rewrite /= ?andbF //.
  by case/and4P=> /eqP <- -> /eqP <- _; rewrite av.
- case: t => [|v' [|w rest]]; rewrite ?andbF // => /and3P[/eqP <- uv wv].
  by exists u; apply/existsP; exists w; rewrite uv infix_consl /= !eqxx prefix0s.
- by exists a; apply/existsP; exists b; rewrite infix_consl inside orbT av.
Qed.

Lemma collider_inner t v : v \notin behead t -> collider G t v = false.
Proof.
elim: t => [_|u t IH /= vt]; first by apply/existsP => -[a /existsP[b]].
rewrite collider_cons IH ?orbF; last by apply: contra vt; apply: mem_behead.
by case: (t) vt => // w rest; rewrite inE; case: eqP.
Qed.

Lemma unblocked_all u rest : uniq rest ->
  unblocked u rest = all (fun v => open (collider G (u :: rest) v) v) rest.
Proof.
elim: rest u => //= v rest IH u /andP[fresh unique].
rewrite collider_cons collider_inner // eqxx orbF IH //; congr andb; apply: eq_in_all => w inside.
by rewrite [in RHS]collider_cons (negbTE (memPn fresh w inside)).
Qed.

Lemma activeP u rest : uniq (u :: rest) ->
  reflect (active G Z (u :: rest)) ((u \notin Z) && unblocked u rest).
Proof.
case/andP=> fresh unique; rewrite unblocked_all // -/(open false u).
by rewrite -(@collider_inner (u :: rest) u) //; apply: (@allP _ _ (u :: rest)).
Qed.

Let kept := ancestors G (X :|: Y :|: Z).
Let linked := induced (ancestral_moral G X Y Z) (~: Z).

Lemma kept_parent u v : G u v -> v \in kept -> u \in kept.
Proof. exact: ancestors_ancestral. Qed.

Lemma kept_of_observed v : v \in ancestors G Z -> v \in kept.
Proof.
rewrite inE => /exists_inP[z zZ /ancestors_connect]; apply.
by rewrite ancestors_self // inE zZ orbT.
Qed.

(** ** An active trail gives a path in the moral graph: skip its colliders *)

(** Follow the arrows from [v]. They end at a collider, or at the end of the trail. *)
Lemma kept_downstream u v rest : G u v -> path adjacent v rest -> unblocked u (v :: rest) ->
  last v rest \in kept -> v \in kept.
Proof.
elim: rest u v => // w rest IH u v uv /andP[vw steps] /andP[]; rewrite uv {1}/entered.
case wv: (G w v) => v_open passes arrives; first exact: kept_of_observed.
rewrite /adjacent wv orbF in vw.
exact/(kept_parent vw)/(IH v).
Qed.

(** Two different unobserved nodes of one family are linked. *)
Lemma linked_in_family u w v : v \in kept -> (u == v) || G u v -> (w == v) || G w v ->
  u \notin Z -> w \notin Z -> connect linked u w.
Proof.
move=> vA uv wv uZ wZ; have [-> //|uw] := eqVneq u w; apply: connect1.
have arrow a : G a v -> induced G kept a v by move=> av; rewrite /induced vA (kept_parent av).
rewrite /linked /induced !inE uZ wZ /ancestral_moral /moral uw /=.
case/orP: uv uw => [/eqP ->|/arrow uv]; case/orP: wv => [/eqP ->|/arrow wv]; rewrite ?eqxx // => _.
- by rewrite wv orbT.
- by rewrite uv.
by apply/or3P/Or33/existsP; exists v; rewrite uv.
Qed.

(** The statement is about the parents of [u] too, in case [u] turns out to be a collider. *)
Lemma linked_of_unblocked u rest : path adjacent u rest -> unblocked u rest ->
  u \in kept -> last u rest \in kept ->
  forall p, p \notin Z -> (p == u) || G p u && entered u rest -> connect linked p (last u rest).
Proof.
elim: rest u => [|v rest IH] u; first by move=> _ _ _ _ p _; rewrite andbF orbF => /eqP ->.
case/andP=> step steps passes uA arrives p pZ; have /andP[v_open v_passes] := passes.
case/orP: step => [uv|vu].
  rewrite /= (dag_asymmetric acyclic uv) andbF orbF => /eqP E; rewrite E in pZ *.
  have vA := kept_downstream uv steps passes arrives.
  move: v_open; rewrite uv /=; case into: (entered v rest) => /= v_open.
    by apply: IH; rewrite // uv into orbT.
  apply: connect_trans (IH v steps v_passes vA arrives v _ _); rewrite ?eqxx //.
  by apply: (@linked_in_family _ _ v); rewrite ?eqxx ?uv ?orbT.
rewrite (dag_asymmetric acyclic vu) in v_open; rewrite /= vu andbT => pu.
apply: connect_trans (IH v steps v_passes (kept_parent vu uA) arrives v _ _); rewrite ?eqxx //.
by apply: (@linked_in_family _ _ u); rewrite // vu orbT.
Qed.

(** ** A path in the moral graph gives an active trail

    The trail is grown from [Y], one node at a time. If the new node is already on it, the trail is
    cut back to that node, so no node is repeated. *)

Let grown u rest := [&& path adjacent u rest, uniq (u :: rest), last u rest \in Y,
                        unblocked u rest & entered u rest || (u \notin Z)].

(** Some trail has reached [u]. If it [rises], it can go on to a parent of [u]. *)
Let reaches u := exists rest, grown u rest.
Let rises u := exists2 rest, grown u rest & open (entered u rest) u.

Lemma cut_back u rest p : grown u rest -> p \in u :: rest ->
  exists2 rest', grown p rest' &
    entered p rest' -> (p \in ancestors G Z) || entered u rest && connect G p u.
Proof.
elim: rest u => [|v rest IH] u trail_u; rewrite inE.
  by move/eqP->; exists [::].
case/orP=> [/eqP ->|inside]; first by exists (v :: rest) => // ->; rewrite connect0 orbT.
case/and5P: trail_u => /andP[step steps] /andP[_ unique] arrives /andP[v_open passes] _.
have [|rest' trail_p above] := IH v _ inside.
  by apply/and5P; split=> //; case: (entered v rest) v_open; rewrite ?andbF.
exists rest' => // /above/orP[-> //|/andP[into pv]]; rewrite into andbT in v_open.
case/orP: step => [uv|vu]; last by rewrite /= vu (connect_trans pv (connect1 vu)) orbT.
by rewrite uv in v_open; rewrite (ancestors_connect pv v_open).
Qed.

Lemma reaches_child u c : reaches u -> u \notin Z -> G u c -> reaches c.
Proof.
case=> rest trail_u uZ uc; have [/(cut_back trail_u)[rest' ? _]|fresh] := boolP (c \in u :: rest).
  by exists rest'.
case/and5P: trail_u => steps unique arrives passes _; exists (u :: rest); apply/and5P.
by split; rewrite // 1?cons_uniq ?fresh //= /adjacent ?uc ?orbT ?(dag_asymmetric acyclic uc) /= ?uZ.
Qed.

Lemma rises_parent u p : rises u -> p \notin Z -> G p u -> rises p.
Proof.
case=> rest trail_u u_open pZ pu.
have [/(cut_back trail_u)[rest' trail_p above]|fresh] := boolP (p \in u :: rest).
  exists rest' => //; case: (entered p rest') above => // /(_ isT)/orP[//|/andP[into _]].
  by rewrite into in u_open; apply: ancestors_ancestral pu u_open.
exists (u :: rest); last by rewrite /= (dag_asymmetric acyclic pu).
case/and5P: trail_u => steps unique arrives passes _; apply/and5P.
by split; rewrite // 1?cons_uniq ?fresh //= /adjacent ?pu ?pZ ?orbT //= u_open.
Qed.

Lemma rises_observed u : reaches u -> u \in ancestors G Z -> rises u.
Proof.
by case=> rest trail_u uZ; exists rest => //; case/and5P: trail_u => _ _ _ _; case: entered.
Qed.

Hypothesis apart : disjoint_sets [:: X; Y; Z].

Lemma unobserved v : v \in X :|: Y -> v \notin Z.
Proof. by move=> vXY; rewrite -in_setC; apply: subsetP vXY; move: apart; sets. Qed.

Lemma rises_start y : y \in Y -> rises y.
Proof.
move=> yY; have yZ : y \notin Z by rewrite unobserved // inE yY orbT.
by exists [::]; rewrite /grown /= ?yY.
Qed.

Section Separated.
Hypothesis none_active : d_separated G X Y Z.

Lemma never_reaches x : x \in X -> ~ reaches x.
Proof.
move=> xX [rest /and5P[steps unique arrives passes _]].
apply: (@none_active x _ (x :: rest) xX arrives); first by exists rest.
by apply/activeP; rewrite // passes unobserved // inE xX.
Qed.

(** Go down from [u] to [X], [Y] or [Z]. The first cannot happen. From the others, come back. *)
Lemma rises_kept u : u \in kept -> reaches u -> rises u.
Proof.
rewrite inE => /exists_inP[v target /connectP[rest]]; elim: rest u => [|c rest IH] u /=.
  move=> _ <- reached; case/setUP: target => [/setUP[/never_reaches //|/rises_start //]|vZ].
  exact/rises_observed/ancestors_self.
case/andP=> uc steps arrives reached; have [uZ|uZ] := boolP (u \in Z).
  exact/rises_observed/ancestors_self.
exact: rises_parent (IH c steps arrives (reaches_child reached uZ uc)) uZ uc.
Qed.

Lemma rises_linked u w : linked w u -> rises u -> rises w.
Proof.
case/and3P; rewrite !inE => wZ uZ /andP[_ edge] risen.
have child c : induced G kept u c -> rises c.
  case/and3P=> _ cA uc; apply/(rises_kept cA)/(reaches_child _ uZ uc).
  by case: risen => rest; exists rest.
case/or3P: edge => [/and3P[_ _]|/child //|/existsP[c /andP[/and3P[_ _ wc] /child up]]].
  exact: rises_parent.
exact: rises_parent up wZ wc.
Qed.

End Separated.

Theorem d_separatedP : reflect (d_separated G X Y Z) (d_separates G X Y Z).
Proof.
apply: (iffP forall_inP) => [unlinked x y t xX yY [rest -> [steps arrives unique]]|none_active x].
  case/(activeP unique)/andP=> xZ passes.
  have /unlinked/forall_inP/(_ y yY)/negP : x \in X :\: Z by rewrite inE xZ.
  apply; rewrite -arrives; apply: linked_of_unblocked; rewrite ?eqxx ?arrives //.
    by rewrite ancestors_self // !inE xX.
  by rewrite ancestors_self // !inE yY orbT.
case/setDP=> xX _; apply/forall_inP => y yY; apply/connectP => -[rest steps arrives].
suff [rest' ? _] : rises x by apply: (never_reaches none_active xX); exists rest'.
elim: rest x {xX} steps arrives => [|u rest IH] x /=; first by move=> _ <-; apply: rises_start.
by case/andP=> link steps /(IH u steps); apply: rises_linked.
Qed.

End ActiveTrails.

Theorem ancestral_moral_criterion_holds : ancestral_moral_criterion.
Proof.
move=> V G X Y Z acyclic apart; apply: iff_trans (rwP (d_separatedP acyclic apart)) _.
exact: iff_sym (rwP (separatedP _ _ _ (moral_undirected _))).
Qed.
