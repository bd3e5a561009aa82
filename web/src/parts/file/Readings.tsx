import { Paperclip, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Reading } from "@/api/types";
import { fileWords } from "@/i18n/en/files";
import { Disclosure } from "@/ui/Disclosure";
import { Spinner } from "@/ui/Spinner";

const FOLD_FROM = 4;

const lacking = ({ how, scansHow }: Reading) =>
  ["start", "unseen", "plain", "unreadable"].includes(how) || scansHow === "unseen";
const plain = (reading: Reading) => (reading.how === "whole" || reading.how === "seen") && !lacking(reading);

/** Says how each of a question's files reached the model. Many that did so in full fold into one line. */
export default function Readings({ readings, ended }: { readings: Reading[]; ended: boolean }) {
  const { t } = useTranslation(fileWords);
  const shown = readings.filter(({ how }) => how !== "reading" || !ended);
  const folded = shown.filter(plain).length >= FOLD_FROM ? shown.filter(plain) : [];
  const lines = (list: Reading[]) =>
    list.map((reading) => <Line key={reading.fileId + reading.name} reading={reading} />);
  return (
    <section aria-label={t("reading.label")} className="space-y-1 text-muted">
      {folded.length > 0 && (
        <Disclosure summary={t("reading.many", { count: folded.length })}>{lines(folded)}</Disclosure>
      )}
      {lines(shown.filter((reading) => !folded.includes(reading)))}
    </section>
  );
}

function Line({ reading }: { reading: Reading }) {
  const { t, i18n } = useTranslation(fileWords);
  const { name, how, detail, shown = 0, length = 1, scans: count, scansHow } = reading;
  const percent = (shown / length).toLocaleString(i18n.language, {
    style: "percent",
    maximumSignificantDigits: 2,
  });
  const said = [
    ...(how === "whole" && scansHow === "unseen" ? [] : [t(`reading.${how}`, { detail, percent })]),
    ...(scansHow ? [t(`scans.${scansHow}`, { count })] : []),
  ];
  const Icon = lacking(reading) ? TriangleAlert : Paperclip;
  return (
    <p className="flex gap-1.5">
      <span className="grid h-5 shrink-0 place-items-center">
        {how === "reading" ? (
          <Spinner />
        ) : (
          <Icon className={lacking(reading) ? "size-3.5 text-waiting" : "size-3.5"} />
        )}
      </span>
      <span className="wrap-anywhere min-w-0">
        <span className="font-medium">{name}</span>: {said.join("; ")}
      </span>
    </p>
  );
}
