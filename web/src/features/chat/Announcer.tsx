import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Message } from "@/api/types";
import { shownStatus, textOf } from "./message";

const SPOKEN_CHARACTERS = 600;

/** Tells a screen reader, once, that an answer has ended or waits. What was there on arrival is not news. */
export function Announcer({ answer }: { answer?: Message }) {
  const { t } = useTranslation();
  const status = answer && shownStatus(answer);
  const state = `${answer?.id} ${status}`;
  const [said, setSaid] = useState({ state, words: "" });

  if (said.state !== state) {
    const news = answer && status && status !== "running";
    const words =
      news &&
      t("chat.announcement", {
        status: t(`chat.status.${status}`),
        text: textOf(answer).slice(0, SPOKEN_CHARACTERS),
      });
    setSaid({ state, words: words || "" });
  }
  return (
    <p role="status" className="sr-only">
      {said.words}
    </p>
  );
}
