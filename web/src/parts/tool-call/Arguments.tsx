import { Eye, EyeOff } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { control } from "@/i18n/en/control";
import { Button } from "@/ui/Button";
import { indentJson } from "./json";
import { Payload } from "./Payload";
import { maskJson } from "./secrets";

/** A call's arguments, with what looks like a secret masked until the reader asks for it. */
export function Arguments({ label, text, whole }: { label?: string; text?: string; whole?: boolean }) {
  const { t } = useTranslation(control);
  const [revealed, setRevealed] = useState(false);
  const plain = useMemo(() => indentJson(text || "{}"), [text]);
  const masked = useMemo(() => maskJson(plain), [plain]);
  const reveal = masked !== plain && (
    <Button
      small
      variant="ghost"
      icon={revealed ? EyeOff : Eye}
      className="font-normal text-xs -outline-offset-2"
      onClick={() => setRevealed(!revealed)}
    >
      {t(revealed ? "secrets.hide" : "secrets.show")}
    </Button>
  );
  return (
    <Payload
      label={label ?? t("tool.arguments")}
      text={revealed ? plain : masked}
      whole={whole}
      action={reveal}
    />
  );
}
