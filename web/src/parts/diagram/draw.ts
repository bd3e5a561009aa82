import mermaid from "mermaid";

export interface Drawing {
  url: string;
  width: number;
  height: number;
  /** The description that its author gave, or else its labels. */
  words: string;
}

const MAX_WORDS_CHARACTERS = 500;

/** Draws Mermaid source as an image, in which nothing can load, run, link or restyle the page. */
export async function draw(code: string, dark: boolean): Promise<Drawing> {
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    theme: dark ? "redux-dark" : "redux",
    // An image cannot use the page's fonts, and text must be measured in the font that it is shown in.
    fontFamily: "system-ui, sans-serif",
    gantt: { useWidth: 720, axisFormat: "%b %e" },
  });
  const { svg, width, height } = await mermaid.render("diagram", code);
  const words = wordsOf(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  return {
    url: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    width,
    height,
    words: words.slice(0, MAX_WORDS_CHARACTERS),
  };
}

function wordsOf(svg: Element): string {
  const texts = (selector: string) =>
    [...new Set(Array.from(svg.querySelectorAll(selector), (node) => node.textContent.trim()))].filter(
      Boolean,
    );
  return texts(":scope > title, :scope > desc").join(". ") || texts("text").join(", ");
}
