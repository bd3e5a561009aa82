import { type DragEvent, useState } from "react";
import { toastError } from "@/ui/Toasts";
import { type Update, update } from "./actions";

const TYPE = "application/x-parley-chat";

export const draggable = (id: string) => ({
  onDragStart: (event: DragEvent) => event.dataTransfer.setData(TYPE, id),
});

/** Gives the props of an element that makes a change to each chat that is dropped on it. */
export function useDropTarget(change: Update) {
  const [over, setOver] = useState(false);
  return {
    "data-over": over || undefined,
    className: "rounded-control data-over:bg-accent-soft",
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer.types.includes(TYPE)) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      const id = event.dataTransfer.getData(TYPE);
      setOver(false);
      if (!id) return;
      event.preventDefault();
      update(id, change).catch(toastError);
    },
  };
}
