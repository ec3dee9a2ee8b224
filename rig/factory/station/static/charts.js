// Draws each element that has a data-figure attribute.
const grid = { automargin: true, gridcolor: "#e6eaef", zeroline: false };

for (const element of document.querySelectorAll("[data-figure]")) {
  const { data, layout } = JSON.parse(element.dataset.figure);
  Plotly.newPlot(
    element,
    data,
    {
      font: { family: getComputedStyle(element).fontFamily, size: 13, color: "#1b2430" },
      showlegend: false,
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
      ...layout,
      margin: { l: 50, r: 20, t: 30, b: 40, ...layout.margin },
      xaxis: { ...grid, ...layout.xaxis },
      yaxis: { ...grid, ...layout.yaxis },
    },
    // The buttons are listed so that none can send a chart to Plotly's cloud.
    { responsive: true, displaylogo: false, modeBarButtons: [["toImage", "resetScale2d"]] },
  );
}
