// Joins the painter, whose code goes before this, to a demo's widgets.

// For a screen reader, ipywidgets gives its sliders and play buttons no names, and gives a place in
// the list as the value of a slider over listed values.
function nameControls(demo) {
  for (const knob of demo.querySelectorAll(".noUi-handle:not([aria-label])")) {
    const [label, readout] = knob.closest(".widget-slider").querySelectorAll(".widget-label, .widget-readout");
    const say = () => knob.ariaValueText === readout.textContent || (knob.ariaValueText = readout.textContent);
    const watcher = new MutationObserver(say);
    watcher.observe(readout, { childList: true });
    watcher.observe(knob, { attributeFilter: ["aria-valuetext"] });
    knob.ariaLabel = label.textContent;
    say();
  }
  demo.querySelectorAll(".widget-play button").forEach((button, n) => {
    button.title = button.ariaLabel = ["Play or pause", "Stop", "Repeat"][n % 3];
  });
}

// Otherwise an M typed in a drop-down list would turn the cell into Markdown.
function keepPlainKeys(event) {
  if (!(event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter")))
    event.stopPropagation();
}

export default {
  async render({ model, el }) {
    const feed = await model.widget_manager.get_model(model.get("feed").replace("IPY_MODEL_", ""));
    const show = mount(el, (message) => model.send(message));
    const update = () => show(JSON.parse(feed.get("value"))[1]);
    feed.on("change:value", update);
    update();

    // The view is put in its place only after this returns, and the controls may come later still.
    const settled = performance.now() + 3000;
    const arriving = new ResizeObserver(() => {
      const demo = el.closest(".recsys-demo");
      if (!demo) return;
      const controls = demo.querySelector(".recsys-controls");
      demo.onkeydown = keepPlainKeys;
      if (controls) arriving.observe(controls);
      nameControls(demo);
      // Shift+Enter scrolls on to the next cell, which can push the controls off the top.
      const justRun = demo.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active");
      if (justRun && performance.now() < settled)
        for (const part of [demo, controls]) part?.scrollIntoView({ block: "nearest" });
    });
    arriving.observe(el);
    return () => {
      feed.off("change:value", update);
      arriving.disconnect();
    };
  },
};
