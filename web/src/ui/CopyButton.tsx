import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { copyText } from "@/lib/clipboard";
import { IconButton } from "./Button";
import { toast } from "./Toasts";

interface CopyButtonProps {
  /** A function is asked only when the button is pressed. */
  text: string | (() => string);
  label: string;
  className?: string;
}

export function CopyButton({ text, label, className }: CopyButtonProps) {
  const { t } = useTranslation();
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  const copy = async () =>
    (await copyText(typeof text === "string" ? text : text())) ? setCopied(true) : toast(t("error.copy"));
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? t("common.copied") : label}
      onClick={copy}
      className={className}
    />
  );
}
