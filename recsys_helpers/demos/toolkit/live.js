// Joins the painter, whose code goes before this, to a demo's widgets.

// ipywidgets gives its sliders and play buttons no names for a screen reader.
function nameControls(demo) {
  for (const knob of demo.querySelectorAll(".noUi-handle"))
    knob.ariaLabel = knob.closest(".widget-slider").querySelector(".widget-label").textContent;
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
      if (justRun && performance.now() < settled) demo.scrollIntoView({ block: "nearest" });
    });
    arriving.observe(el);
    return () => {
      feed.off("change:value", update);
      arriving.disconnect();
    };
  },
};
