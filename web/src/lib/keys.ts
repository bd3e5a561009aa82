import type { KeyboardEvent } from "react";

/**
 * Says whether an input method is using the key to compose text. Safari ends
 * the composition before the key event, which then has only its code to show it.
 */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

export const modifierKey = () => (/Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl ");
