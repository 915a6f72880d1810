(** * CPDs that make the ends of a bridge dependent (chapter 5)

    The nodes of the bridge copy one another along its arrows. Where two of them are joined only
    by a common child, that child raises an alarm if they differ, and the alarm runs down to [Z].
    So when [Z] shows no alarm, the whole bridge shows one bit. *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals Trails Factorization Perturbation Bridges.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** ** Three kinds of CPD *)

Section Tables.
Variables (R : realFieldType) (V : variables) (G : rel V).
Implicit Types (v : V) (a : outcome V) (f g : outcome V -> R).

(** What [cpds] asks of the table of one node. *)
Definition is_cpd v f :=
  factor (v |: parents G v) f /\ forall a, \sum_(b | agree (~: [set v]) a b) f b = 1.

(** The outcomes that differ from [a] at most at [v] match the states of [v], one to one. *)
Lemma sum_over_states v a (F : state v -> R) :
  \sum_(b | agree (~: [set v]) a b) F (b v) = \sum_s F s.
Proof.
pose put (s : state v) : outcome V :=
  [ffun u => if v =P u is ReflectT same then ecast u (state u) same s else a u].
have put_at s : put s v = s by rewrite ffunE; case: eqP => // same; rewrite eq_axiomK.
rewrite (reindex_onto put (fun b => b v)) => [|b /agreeP ab].
  apply: eq_big => s; rewrite put_at // eqxx andbT; apply/agreeP => u.
  by rewrite !inE eq_sym ffunE => /eqP; case: eqP.
apply/ffunP => u; rewrite ffunE; case: eqP => [same|/eqP other]; first by case: u / same.
by rewrite ab // !inE eq_sym.
Qed.

Definition uniform v a : R := #|state v|%:R^-1.

Lemma uniform_positive v : positive (uniform v).
Proof. by move=> a; rewrite invr_gt0 ltr0n; apply/card_gt0P; exists (first_state v). Qed.

Lemma uniform_cpd v : is_cpd v (uniform v).
Proof.
split=> [|a]; first by split=> // a; apply/ltW/uniform_positive.
rewrite (@sum_over_states v a (fun=> uniform v a)) sumr_const -mulr_natr mulVf //.
by rewrite -invr_eq0 lt0r_neq0 ?(uniform_positive v a).
Qed.

(** The node shows the bit that [rule] computes from its parents. *)
Definition deterministic v (rule : outcome V -> bool) a : R :=
  (a v == state_showing v (rule a))%:R.

Lemma deterministic_cpd v rule : ~~ G v v ->
  (forall a b, agree (parents G v) a b -> rule a = rule b) -> is_cpd v (deterministic v rule).
Proof.
rewrite /deterministic => no_loop local; split=> [|a].
  split=> [a b|a]; last exact: ler0n.
  by rewrite agree_union agree_one => /andP[/eqP-> /local->].
rewrite (eq_bigr (fun b : outcome V => (b v == state_showing v (rule a))%:R)) => [|b ab].
  rewrite (sum_over_states a (fun s => (s == _)%:R)) (bigD1 (state_showing v (rule a))) //= eqxx.
  by rewrite big1 ?addr0 // => s /negPf->.
by rewrite (local a b) //; apply: agree_subset ab; rewrite subsetC sub1set !inE.
Qed.

Lemma blend_cpd v t f g : 0 < t < 1 -> is_cpd v f -> is_cpd v g -> is_cpd v (blend t f g).
Proof.
move=> between [f_factor f_sum] [g_factor g_sum]; split=> [|a]; first exact: blend_factor.
by rewrite big_split /= -!mulr_sumr f_sum g_sum !mulr1 subrK.
Qed.

End Tables.

(** ** The network of a bridge *)

Section Alarms.
Variables (R : realFieldType) (V : variables) (G : rel V) (x y : V) (Z B : {set V}).
Hypotheses (acyclic : dag G) (two_states : two_states_each V).
Implicit Types (u v : V) (a : outcome V).

(** A node of the bridge [B] copies a parent in [B]. Any other node shows 1, the alarm, if two of
    its parents in [B] differ, or if one of its other parents shows the alarm. *)
Definition rule v a := [exists u in parents G v, bit a u &&
  if v \in B then u \in B else (u \in B) ==> [exists w in parents G v, (w \in B) && ~~ bit a w]].

(** A node of [B] with no parent to copy is drawn at random. *)
Definition source v := (v \in B) && [disjoint parents G v & B].
Definition alarm_cpd v := if source v then uniform R v else deterministic R v (rule v).

Lemma alarm_cpds : cpds G alarm_cpd.
Proof.
move=> v; rewrite /alarm_cpd; case: ifP => _; first exact: uniform_cpd.
apply: deterministic_cpd => [|a b /agreeP same].
  by apply/negP => /(dag_distinct acyclic); rewrite eqxx.
apply: eq_existsb_in => u /same; rewrite /bit => ->; congr (_ && if _ then _ else _ ==> _).
by apply: eq_existsb_in => w /same->.
Qed.

(** If all of [B] shows the same bit, then each copy is right, and there is no alarm. *)
Lemma showing_possible value : 0 < joint alarm_cpd (showing B value).
Proof.
apply: prodr_gt0 => v _; rewrite /alarm_cpd; case: ifPn => [_|]; first exact: uniform_positive.
rewrite /deterministic ltr0n lt0b ffunE /source => copies; apply/eqP; congr state_showing.
apply/andP/exists_inP => [[vB one]|[u _]]; rewrite ?bit_showing //.
  move: copies; rewrite vB -setI_eq0 => /set0Pn[u /setIP[parent uB]].
  by exists u; rewrite // bit_showing // uB one.
case/andP=> /andP[-> ->]; case: ifP => // _ /exists_inP[w _].
by rewrite bit_showing // andbT andbN.
Qed.

Hypotheses (is_bridge : bridge G x y Z B) (one_way : no_return G Z B).

Lemma ends_in_bridge : x != y -> x \in B /\ y \in B.
Proof.
move=> xy; case/andP: is_bridge => _ joined; split; first exact: joined_start joined xy.
rewrite (joined_sym (proj1 (moral_undirected _))) in joined.
by rewrite (joined_start joined) // eq_sym.
Qed.

Hypothesis distinct : x != y.

(** Take an outcome of positive probability in which [Z] shows no alarm. *)
Section Quiet.
Variable a : outcome V.
Hypotheses (possible : joint alarm_cpd a != 0) (quiet : {in Z, forall z, ~~ bit a z}).

Lemma follows_rule v : ~~ source v -> bit a v = rule v a.
Proof.
move/negPf=> copies; have := prodf_neq0 _ _ possible v isT; rewrite /alarm_cpd copies.
by rewrite pnatr_eq0 -lt0n lt0b /bit => /eqP->; apply: state_showing_bit.
Qed.

(** A node of [B] has at most one parent in [B], so it copies that one. *)
Lemma copies_parent u v : u \in B -> v \in B -> G u v -> bit a u = bit a v.
Proof.
move=> uB vB uv; have parent : u \in parents G v by rewrite inE.
rewrite (@follows_rule v); last by apply: contraL uB => /andP[_ /disjointFr->].
rewrite /rule vB; apply/idP/exists_inP => [one|[w]]; first by exists u; rewrite ?one.
rewrite inE => wv /andP[one wB]; have [-> //|uw] := eqVneq u w.
by have := one_way uB wB uw uv wv (connect0 _ v); rewrite vB.
Qed.

(** If two parents in [B] differed, an alarm would run down from their child. It would reach [x],
    [y] or [Z]. But it cannot return to [B], and [Z] shows no alarm. *)
Lemma parents_equal s t child : s \in B -> t \in B -> G s child -> G t child ->
  child \in ancestors G ([set x; y] :|: Z) -> bit a s -> bit a t.
Proof.
move=> sB tB sc tc; rewrite inE => /exists_inP[target goal down] s_one; apply: contraT => t_zero.
have st : s != t by apply: contraNneq t_zero => <-.
have off_bridge v : flows G Z child v -> v \notin B := one_way sB tB st sc tc.
have alarm v : flows G Z child v -> rule v a -> flows G Z child v /\ bit a v.
  by move=> flow; rewrite follows_rule // /source (negPf (off_bridge v flow)).
have [/off_bridge outside rings] : flows G Z child target /\ bit a target.
  apply: (@spreads _ _ (fun v => flows G Z child v /\ bit a v) _ _ _ down).
    move=> u v uv [flow rings]; have onward : flows G Z child v.
      by apply: connect_trans flow (connect1 _); rewrite uv (contraL (@quiet u)).
    apply: (alarm v onward); apply/exists_inP; exists u; rewrite ?inE //.
    by rewrite rings (negPf (off_bridge v onward)) (negPf (off_bridge u flow)).
  apply: (alarm _ (connect0 _ _)); apply/exists_inP; exists s; rewrite ?inE //.
  rewrite s_one (negPf (off_bridge _ (connect0 _ _))) sB.
  by apply/exists_inP; exists t; rewrite ?inE ?tB.
have [xB yB] := ends_in_bridge distinct.
by case/setUP: goal outside => [/set2P[]->|/quiet]; rewrite ?xB ?yB ?rings.
Qed.

(** So neighbours on the bridge show equal bits, and its ends do too. *)
Lemma ends_equal : bit a x = bit a y.
Proof.
case/andP: is_bridge => _ joined;
apply: (@spreads _ _ (fun v => bit a x = bit a v) _ _ _ joined) => //.
move=> u v /and3P[uB vB /andP[_ edge]] ->.
case/or3P: edge => [/and3P[_ _ uv]|/and3P[_ _ vu]|]; first exact: copies_parent.
  exact/esym/copies_parent.
case/existsP=> child /andP[/and3P[_ kept uc] /and3P[_ _ vc]].
by apply/idP/idP; apply: parents_equal kept.
Qed.

End Quiet.

(** The ends of a bridge without return are dependent given [Z]. *)
Lemma alarms_dependent :
  ~ independent_at (joint alarm_cpd) [set x] [set y] Z (showing [set y] true).
Proof.
apply: (dependent_of_equal_bits two_states (joint_nonnegative alarm_cpds) distinct _ _
          showing_possible ends_equal); first by case: (ends_in_bridge distinct).
by case/andP: is_bridge; rewrite subsetD => /andP[].
Qed.

End Alarms.
