import { t } from "i18next";
import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "./Button";
import { Empty } from "./Empty";

interface Props {
  children: ReactNode;
  /** Shown in place of the usual page about the error. */
  fallback?: ReactNode;
  /** The children are tried again when this changes. */
  resetKey?: string;
}

export class ErrorBoundary extends Component<Props, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  componentDidUpdate(previous: Props) {
    if (this.state.error && previous.resetKey !== this.props.resetKey) this.setState({ error: undefined });
  }

  render() {
    if (!this.state.error) return this.props.children;
    return (
      this.props.fallback ?? (
        <Empty icon={CircleAlert} title={t("error.page")} text={this.state.error.message}>
          <Button onClick={() => location.reload()}>{t("error.reload")}</Button>
        </Empty>
      )
    );
  }
}
