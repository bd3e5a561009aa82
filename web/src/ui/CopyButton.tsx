import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { copyText } from "@/lib/clipboard";
import { IconButton } from "./Button";
import { toast } from "./Toasts";

export function CopyButton({ text, label, className }: { text: string; label: string; className?: string }) {
  const { t } = useTranslation();
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  const copy = async () => ((await copyText(text)) ? setCopied(true) : toast(t("error.copy")));
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? t("common.copied") : label}
      onClick={copy}
      className={className}
    />
  );
}
