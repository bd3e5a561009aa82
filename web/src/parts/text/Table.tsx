import { type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import { CopyButton } from "@/ui/CopyButton";
import { Scrollable } from "@/ui/Scrollable";

/** A table that scrolls sideways, and is copied with tabs, as spreadsheets take it. */
export function Table({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const table = useRef<HTMLTableElement>(null);
  const asText = () =>
    Array.from(table.current?.rows ?? [], (row) => Array.from(row.cells, textOfCell).join("\t")).join("\n");
  return (
    <div className="group/table relative">
      <Scrollable className="relative rounded-card border">
        <table ref={table} className="[&_th:last-child]:pr-11">
          {children}
        </table>
      </Scrollable>
      <CopyButton
        text={asText}
        label={t("rendering.copyTable")}
        className="absolute top-0.75 right-0.75 bg-sunken pointer-fine:opacity-0 focus-visible:opacity-100 group-hover/table:opacity-100"
      />
    </div>
  );
}

function textOfCell(cell: HTMLElement): string {
  const copy = cell.cloneNode(true) as HTMLElement;
  // A typeset formula holds its text three times over.
  for (const formula of copy.querySelectorAll(".katex"))
    formula.replaceWith(formula.querySelector("annotation")?.textContent ?? "");
  return copy.textContent.replace(/\s+/g, " ");
}
