// The playground. Its whole state is in the address, after the #, which no server sees.
(() => {
  const root = document.getElementById("playground");
  if (!root) return;
  const { el, button, editor, show, panel, checker } = pgmsym;
  const EMPTY = { model: "", assuming: "", positive: "", claim: "", proof: "" };
  const EXAMPLES = {
    "Explaining away": { model: "Burglar -> Alarm <- Quake", claim: "Burglar _|_ Quake | Alarm" },
    "A chain is cut at its middle": { model: "A -> B -> C", claim: "A _|_ C | B" },
    "A descendant opens a collider": { model: "D -> G <- I; G -> L", claim: "D _|_ I | L" },
    "A ring, in a Markov network": { model: "A -- B -- C -- D -- A", claim: "A _|_ C | B, D" },
    "Weak union, in every distribution": { assuming: "A _|_ B, D | C", claim: "A _|_ B | C, D" },
    "Intersection needs positivity": { assuming: "A _|_ B | C\nA _|_ C | B", claim: "A _|_ B, C" },
    "Bayes's rule": { claim: "P(A | B) = P(B | A) P(A) / P(B)" },
    "A test for a disease": {
      model: "D -> T", claim: "P(D=1 | T=1) = 9/17",
      assuming: "P(D=1) = 20%\nP(T=1 | D=1) = 0.9\nP(T=1 | D=0) = 0.2",
    },
    "Uncorrelated is not independent": { assuming: "Cov(X, Y) = 0", claim: "X _|_ Y" },
    "Data processing, in LaTeX": { model: "X \\to Y \\to Z", claim: "I(X; Z) \\le I(X; Y)" },
    "A written proof": {
      assuming: "A _|_ B, D | C", claim: "A _|_ B | C",
      proof: "1. P(A,B|C) = sum(D, P(A,B,D|C))  by summing out D\n" +
        "   = sum(D, P(A|C) P(B,D|C))  by A _|_ B, D | C\n   = P(A|C) P(B|C)\n" +
        "2. A _|_ B | C  by definition from 1",
    },
    "A written proof with a fault": {
      assuming: "A _|_ B\nA _|_ C", claim: "A _|_ B, C",
      proof: "1. A _|_ B  given\n2. A _|_ C  given\n3. A _|_ B, C  by contraction from 1, 2",
    },
  };

  const boxes = {
    model: editor({ rows: 1 }, check), assuming: editor({ rows: 1 }, check),
    claim: editor({ rows: 1 }, check), proof: editor({ rows: 2 }, check),
  };
  const positive = el("input", { type: "checkbox", name: "positive" });
  const group = (label, names) => el("optgroup", { label }, ...names.map((name) => new Option(name)));
  const examples = el("select", { onchange: choose }, new Option("Choose…", ""),
    group("Claims and proofs", Object.keys(EXAMPLES)), group("Models", PGMSYM_SITE.models));
  const [working, result] = [panel(), el("div.result")];
  const announced = el("p.visually-hidden", { role: "status" });
  const field = (name, title, help) =>
    el("label", {}, el("b", {}, title), " ", el("small", {}, help), Object.assign(boxes[name], { name }));
  let isWarm = false;

  const state = () => ({
    ...Object.fromEntries(Object.entries(boxes).map(([name, box]) => [name, box.value])),
    positive: positive.checked ? "yes" : "",
  });
  const link = () => `#${new URLSearchParams(Object.entries(state()).filter(([, text]) => text))}`;

  function fill(given) {
    for (const [name, box] of Object.entries(boxes)) { box.value = given[name] ?? ""; box.fit(); }
    positive.checked = given.positive === "yes";
    result.replaceChildren();
  }

  function choose() {
    if (!examples.value) return;
    fill(EXAMPLES[examples.value] ?? { ...EMPTY, model: examples.value });
    history.replaceState(null, "", link());
    if (!working.busy) working.replaceChildren();
  }

  async function check() {
    if (working.busy) return;
    const asked = link();
    history.replaceState(null, "", asked);
    result.replaceChildren();
    const found = await working.run(checker, "playground.check", { ...state(), positive: positive.checked });
    if (!found) return;
    if (asked !== link()) return check(); // A verdict stands only under the question that it answers.
    const [verdict, model] = [el("div.verdict", { "data-status": found.status }), el("div")];
    show(verdict, found.html);
    show(model, found.model);
    const saves = found.certificates.map(({ name, text }) =>
      button(name === "certificate" ? "Save the certificate" : name.replace("-", " "), () => pgmsymSave(`${name}.json`, text)));
    const isProof = state().proof.trim() && saves.length;
    result.classList.remove("stale");
    result.append(verdict, el("div.actions", {}, isProof && "Save a certificate:", ...saves));
    if (found.model) result.append(el("details", {}, el("summary", {}, "The model, as it was read"), model));
    announced.textContent = found.said;
    if (!isWarm) checker.call("playground.warm_up", {});
    isWarm = true;
  }

  async function share() {
    history.replaceState(null, "", link());
    try {
      await navigator.clipboard.writeText(location.href);
      if (!working.busy) working.say("The link is copied.");
    } catch {
      if (!working.busy) working.say("Copy this link: ", el("code", {}, location.href));
    }
  }

  function follow() {
    const given = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    if (!Object.keys(EMPTY).some((name) => given[name])) return false;
    fill(given);
    examples.value = "";
    if (given.claim || given.proof) check();
    return true;
  }

  boxes.claim.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey) { event.preventDefault(); check(); }
  });
  const form = el("div.form", { oninput: ({ target }) => {
    checker.prepare("playground.check", { ...EMPTY, positive: false });
    if (target === examples) return;
    result.classList.add("stale");
    examples.value = "";
  } },
  el("label.inline", {}, el("b", {}, "Example"), examples),
  field("model", "Model", "A graph, or an example's name. Leave it empty for every distribution."),
  field("assuming", "Assumptions", "One on each line, if there are any."),
  el("label.inline", {}, positive, "Assume that no probability is 0"),
  field("claim", "Claim", ""),
  field("proof", "Your proof", "Leave it empty, and the checker looks for its own."),
  el("div.actions", {}, button("Check", check, ".primary"), button("Copy a link", share), button("Clear", () => {
    fill(EMPTY);
    examples.value = "";
    history.replaceState(null, "", location.pathname);
  })));
  root.append(form, working, announced, result);
  addEventListener("hashchange", follow);
  if (!follow()) fill(EXAMPLES[(examples.value = Object.keys(EXAMPLES)[0])]);
  if (pgmsym.obstacle()) working.say(...pgmsym.obstacle());
})();
