import { t } from "i18next";
import type { ReactNode } from "react";
import type { Components } from "react-markdown";
import { Formula } from "../math/Formula";
import { Citation } from "../sources/Citation";
import { Fence } from "./Fence";
import { Table } from "./Table";

/** Links only to whole addresses of harmless kinds. Anything else is left as its text. */
function SafeLink({ href, children }: { href?: string; children: ReactNode }) {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** How Markdown's elements are drawn. Raw HTML never gets here: it is shown as text. */
export const elements: Components = {
  a: ({ href, children, node }) =>
    node?.properties.dataFootnoteBackref === undefined && <SafeLink href={href}>{children}</SafeLink>,

  // Only remarkCitations makes these.
  cite: ({ children }) => <Citation text={String(children)} />,

  // Loading an image would hand its address, and whatever a model put there, to a stranger.
  img: ({ src, alt }) => (
    <SafeLink href={src}>{alt ? t("parts.imageNamed", { alt }) : t("parts.image")}</SafeLink>
  ),

  input: ({ checked }) => (
    <input
      type="checkbox"
      disabled
      checked={checked}
      aria-label={t(checked ? "common.done" : "parts.toDo")}
    />
  ),

  pre: ({ node }) => {
    const code = node?.children[0];
    if (code?.type !== "element") return null;
    const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
    const language = /language-(\S+)/.exec(String(code.properties.className))?.[1];
    return <Fence code={text.replace(/\n$/, "")} language={language} />;
  },

  // Only remarkMath makes spans.
  span: ({ node }) => <Formula source={String(node?.properties.source)} />,

  table: ({ children }) => <Table>{children}</Table>,
};
