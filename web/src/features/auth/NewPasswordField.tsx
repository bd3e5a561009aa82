import type { ComponentProps } from "react";
import { useTranslation } from "react-i18next";
import { TextField } from "@/ui/Field";

const MIN_LENGTH = 8;

export function NewPasswordField(props: ComponentProps<typeof TextField>) {
  const { t } = useTranslation();
  return (
    <TextField
      type="password"
      autoComplete="new-password"
      required
      minLength={MIN_LENGTH}
      help={t("auth.passwordHelp", { count: MIN_LENGTH })}
      {...props}
    />
  );
}
