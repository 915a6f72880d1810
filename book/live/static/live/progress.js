// Show which exercises are solved, and export or import the answers.
(() => {
  const root = document.getElementById("progress");
  if (!root) return;
  const { el, button, panel, store } = pgmsym;
  const [FORMAT, VERSION, MOST_BYTES] = ["pgmsym progress", 1, 16 * 2 ** 20];
  const links = [...document.querySelectorAll(".bd-article li a.reference")];
  const badges = links.map((link) => link.parentElement.appendChild(el("span.solved")));
  const [total, said] = [el("p.total"), panel()];
  const picker = el("input", { type: "file", accept: ".json", onchange: load });
  const answersTo = (id) => store.get(`exercise ${id}`)?.answers ?? {};

  function update() {
    let solved = 0;
    links.forEach((link, i) => {
      const answers = Object.values(answersTo(link.hash.slice(1))).filter(({ text, best }) => text || best);
      const best = Math.max(0, ...answers.map((each) => each.best ?? 0));
      badges[i].textContent = best === 1 ? "✓ solved" : best ? `${Math.floor(100 * best)}%` : answers.length ? "begun" : "";
      badges[i].classList.toggle("begun", best < 1);
      if (best === 1) solved++;
    });
    total.textContent = `You have solved ${solved} of ${links.length}.`;
  }

  function save() {
    const answers = store.keys("exercise ").sort().flatMap((key) => {
      const exercise = key.split(" ")[1];
      return Object.entries(answersTo(exercise)).map(([seed, { text, best }]) =>
        ({ exercise, seed: Number(seed), answer: text, best_score: best ?? null }));
    });
    pgmsymSave("pgmsym-progress.json", `${JSON.stringify({ format: FORMAT, version: VERSION, answers }, null, 1)}\n`);
  }

  const isAnswer = (each) => typeof each?.exercise === "string" && /^[a-z0-9-]+$/.test(each.exercise) &&
    Number.isSafeInteger(each.seed) && each.seed >= 0 && typeof each.answer === "string" &&
    (each.best_score === null || (typeof each.best_score === "number" && each.best_score >= 0 && each.best_score <= 1));

  async function load() {
    const [file] = picker.files;
    if (!file) return;
    const data = file.size > MOST_BYTES ? null : await new Response(file).json().catch(() => null);
    picker.value = "";
    if (data?.format !== FORMAT) return said.say(`${file.name} is not a file that this page exported.`);
    if (data.version !== VERSION) return said.say(`${file.name} is from a later edition of the book.`);
    if (!Array.isArray(data.answers) || !data.answers.every(isAnswer)) return said.say(`${file.name} is damaged.`);
    let [differing, isKept] = [0, true];
    for (const { exercise, seed, answer, best_score: score } of data.answers) {
      const kept = store.get(`exercise ${exercise}`) ?? { seed: 0, answers: {} };
      const own = kept.answers[seed] ?? {};
      if (own.text && own.text !== answer) differing++;
      kept.answers[seed] = { mark: own.text ? own.mark : null, text: own.text || answer, best: own.best > score ? own.best : score ?? own.best };
      isKept &&= store.set(`exercise ${exercise}`, kept);
    }
    update();
    said.say(isKept ? `Answers read: ${data.answers.length}.` : "This browser could not keep them all.",
      differing && ` For ${differing} of them this browser has another answer, which it keeps.`);
  }

  root.append(total, el("div.actions", {}, button("Export my answers", save, ".primary"),
    el("label.inline", {}, el("b", {}, "Import"), picker)), said);
  update();
  ["pageshow", "storage"].forEach((name) => addEventListener(name, update));
})();
