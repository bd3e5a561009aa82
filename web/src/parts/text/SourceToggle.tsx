import { CodeXml, Eye } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Button } from "@/ui/Button";

interface SourceToggleProps {
  /** The name of what the code draws. */
  label: string;
  drawn: boolean;
  onChange: (drawn: boolean) => void;
}

/** Switches a block between its code and what that draws. */
export function SourceToggle({ label, drawn, onChange }: SourceToggleProps) {
  const { t } = useTranslation();
  return (
    <Button
      small
      variant="ghost"
      icon={drawn ? CodeXml : Eye}
      className="text-xs"
      onClick={() => onChange(!drawn)}
    >
      {drawn ? t("rendering.code") : label}
    </Button>
  );
}
