// Each demo takes two steps: its question alone, and then the demo. The address holds the step.
(() => {
  const byId = (id) => document.getElementById(id);
  const stage = byId("stage");
  const slides = [...document.querySelectorAll(".slide")];
  const steps = 2 * slides.length;
  const asked = location.hash === "#last" ? steps : parseInt(location.hash.slice(1)) || 1;
  let step = Math.max(0, Math.min(asked, steps) - 1);
  const current = () => slides[step >> 1];

  function show(state) {
    for (const slide of slides) slide.dataset.state = slide === current() ? state : "";
    byId("place").textContent = steps ? `Demo ${(step >> 1) + 1} of ${slides.length}` : "";
    byId("explain").disabled = !steps || state === "question";
    byId("explain").ariaPressed = state === "explanation";
    history.replaceState(null, "", `${location.pathname}#${step + 1}`);
    fit();
  }

  function move(by) {
    if (step + by >= steps) location.href = stage.dataset.next;
    else if (step + by >= 0) {
      step += by;
      document.activeElement.blur();
      show(step % 2 ? "demo" : "question");
    } else if (stage.dataset.previous) location.href = `${stage.dataset.previous}#last`;
  }

  // A slide that is too full gets smaller type. Its readout never gives room back, or the picture
  // would change size under the pointer whenever a line came and went.
  function fit() {
    const slide = current(), readout = slide?.querySelector(".recsys-readout");
    for (let percent = 100; slide && percent >= 60; percent -= 4) {
      slide.style.fontSize = `${percent}%`;
      const parts = [slide, ...slide.querySelectorAll(".recsys-picture")];
      if (parts.every((part) => part.scrollHeight <= part.clientHeight + 1)) break;
    }
    if (!readout?.offsetHeight) return;
    const height = readout.getBoundingClientRect().height;
    readout.style.minHeight = `${(height / parseFloat(getComputedStyle(readout).fontSize)).toFixed(2)}em`;
  }

  const actions = {
    forward: () => move(1),
    back: () => move(-1),
    explain() {
      if (step % 2) show(current().dataset.state === "demo" ? "explanation" : "demo");
    },
    contents: () => (location.href = "contents.ipynb"),
    full: () =>
      document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen(),
    release: () => document.activeElement.blur(),
  };
  for (const button of document.querySelectorAll("nav button")) button.onclick = actions[button.id];

  // A control that has the focus keeps the keys that it needs. A clicker's keys always step.
  const always = { PageDown: "forward", PageUp: "back", Escape: "release" };
  const letters = { n: "forward", p: "back", e: "explain", c: "contents", f: "full" };
  const arrows = { ArrowRight: "forward", ArrowLeft: "back" };
  function press(event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const typing = event.target.matches("input, select") || event.target.isContentEditable;
    const sliding = event.target.matches("[role=slider]");
    const name =
      always[event.key] ||
      (!typing && (letters[event.key.toLowerCase()] || (!sliding && arrows[event.key])));
    if (!name) return;
    event.preventDefault();
    event.stopPropagation();
    actions[name]();
  }
  addEventListener("keydown", press, { capture: true });
  addEventListener("resize", fit);

  // Voilà stops the kernel when the page is left, but the server refuses without this cookie.
  if (!document.cookie.includes("_xsrf="))
    document.cookie = `_xsrf=${crypto.randomUUID().replaceAll("-", "")}; path=/`;

  // With no server, or no kernel, the sliders would still move and nothing else would.
  const { baseUrl, kernelId } = JSON.parse(byId("jupyter-config-data").text);
  setInterval(async () => {
    const asking = fetch(`${baseUrl}api/kernels/${kernelId}`, { signal: AbortSignal.timeout(10000) });
    byId("stopped").hidden = await asking.then(({ ok }) => ok, () => false);
  }, 2000);

  // Widgets and formulas arrive late, and a readout changes length as the controls move.
  const watcher = new ResizeObserver(() => requestAnimationFrame(fit));
  new MutationObserver((changes) => {
    if (changes.every(({ target }) => target.closest(".recsys-picture"))) return;
    for (const part of stage.querySelectorAll(".slide p, .recsys-controls, .recsys-readout")) watcher.observe(part);
  }).observe(stage, { childList: true, subtree: true });
  show(step % 2 ? "demo" : "question");
})();
