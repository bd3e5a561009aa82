export const reading = {
  outline: {
    open: "Open the outline",
    title: "Outline",
    untitled: "Untitled",
  },
  rendering: {
    code: "Code",
    copyTable: "Copy table",
    diagram: "Diagram",
    diagramFailed: "This diagram could not be drawn, so here is its source.",
    diagramOf: "Diagram: {{words}}",
    fullScreen: "Full screen",
    panHelp: "Diagram. Drag or use the arrow keys to move it, and + or − to zoom.",
    preview: "Preview",
    previewOf: "Preview of {{language}}",
    reset: "Reset view",
    runScripts: "Run scripts",
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
  },
};
