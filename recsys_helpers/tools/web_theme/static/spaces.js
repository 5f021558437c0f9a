// Swaps the still of each 3D demo for a plot that turns. Without WebGL, the still stays.
(() => {
  const plots = document.querySelectorAll("[data-plot]");
  if (!plots.length || !document.createElement("canvas").getContext("webgl")) return;
  const script = document.createElement("script");
  script.src = new URL("plotly.min.js", document.currentScript.src);
  script.onload = () => plots.forEach(draw);
  document.head.append(script);

  function draw(plot) {
    const { data, layout } = JSON.parse(plot.dataset.plot);
    plot.parentElement.hidden = false;
    const scale = Math.max(0.72, Math.min(1, plot.clientWidth / layout.width));
    // The page gives the size and the title, so that both suit a narrow screen.
    for (const key of ["width", "height", "title"]) delete layout[key];
    layout.margin.t = 0;
    layout.font.size *= scale;
    for (const label of layout.scene.annotations ?? []) {
      label.font.size *= scale;
      label.ax *= scale;
      label.ay *= scale;
      if (plot.clientWidth < 500) label.text = label.text.replace(/^(.{10,16}) .{4,}/, "$1…");
    }
    Plotly.newPlot(plot, data, layout, { displayModeBar: false, scrollZoom: false, responsive: true });
  }
})();
