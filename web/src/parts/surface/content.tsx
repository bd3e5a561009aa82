import { createComponentImplementation } from "@a2ui/react/v0_9";
import {
  AudioPlayerApi,
  ButtonApi,
  ImageApi,
  ModalApi,
  RowApi,
  TabsApi,
  TextApi,
  VideoApi,
} from "@a2ui/web_core/v0_9/basic_catalog";
import { Tabs as Radix } from "radix-ui";
import { Fragment, use, useState } from "react";
import { useTranslation } from "react-i18next";
import { control } from "@/i18n/en/control";
import { cx } from "@/lib/cx";
import { Button as OurButton } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Markdown } from "../text/Markdown";
import { InButtonContext, ModeContext } from "./mode";

const textClasses = {
  h1: "font-semibold text-lg",
  h2: "font-semibold text-base",
  h3: "font-semibold",
  h4: "font-medium",
  h5: "font-medium",
  caption: "text-muted text-xs/5",
  body: "",
};

export const Text = createComponentImplementation(TextApi, function TextView({ props }) {
  const text = String(props.text ?? "");
  if (use(InButtonContext)) return <span className="truncate">{text}</span>;
  return (
    <div className="min-w-0" style={{ flex: props.weight }}>
      <Markdown text={text} streaming={false} className={textClasses[props.variant ?? "body"]} />
    </div>
  );
});

const justified = {
  start: "justify-start",
  center: "justify-center",
  end: "justify-end",
  spaceAround: "justify-around",
  spaceBetween: "justify-between",
  spaceEvenly: "justify-evenly",
  stretch: "*:flex-1",
};

/** Unlike the renderer's own, it wraps on a phone. */
export const Row = createComponentImplementation(RowApi, ({ props, buildChild }) => (
  <div
    className={cx("flex min-w-0 flex-wrap gap-x-2.5 gap-y-3", justified[props.justify ?? "start"])}
    style={{ flex: props.weight, alignItems: props.align }}
  >
    {props.children.map((child) =>
      typeof child === "string" ? (
        <Fragment key={child}>{buildChild(child)}</Fragment>
      ) : (
        <Fragment key={child.basePath}>{buildChild(child.id, child.basePath)}</Fragment>
      ),
    )}
  </div>
));

export const Tabs = createComponentImplementation(TabsApi, ({ props: { tabs }, buildChild }) => (
  <Radix.Root defaultValue={tabs[0]?.child}>
    <Radix.List className="mb-4 flex flex-wrap gap-x-4 border-b">
      {tabs.map(({ title, child }) => (
        <Radix.Trigger
          key={child}
          value={child}
          className="-mb-px border-transparent border-b-2 py-1.5 font-medium text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink"
        >
          {String(title)}
        </Radix.Trigger>
      ))}
    </Radix.List>
    {tabs.map(({ child }) => (
      <Radix.Content key={child} value={child}>
        {buildChild(child)}
      </Radix.Content>
    ))}
  </Radix.Root>
));

/** Its trigger only opens it. The trigger's own action would answer the agent. */
export const Modal = createComponentImplementation(ModalApi, function ModalView({ props, buildChild }) {
  const { t } = useTranslation(control);
  const [open, setOpen] = useState(false);
  return (
    <div>
      <OurButton className="max-w-full" onClick={() => setOpen(true)}>
        <InButtonContext value>{buildChild(props.trigger)}</InButtonContext>
      </OurButton>
      {open && (
        <Dialog title={t("surface.details")} onClose={() => setOpen(false)}>
          <div className="a2ui">{buildChild(props.content)}</div>
        </Dialog>
      )}
    </div>
  );
});

const variants = { default: "secondary", primary: "primary", borderless: "ghost" } as const;

export const Button = createComponentImplementation(ButtonApi, function ButtonView({ props, buildChild }) {
  const mode = use(ModeContext);
  if (use(InButtonContext)) return buildChild(props.child);
  const problem = mode === "live" && props.validationErrors?.[0];
  return (
    <div className="flex max-w-full flex-wrap items-center gap-x-3 gap-y-1">
      <OurButton
        variant={variants[props.variant ?? "default"]}
        className="max-w-full"
        disabled={mode !== "live" || props.isValid === false || !props.action}
        onClick={() => props.action?.()}
      >
        <InButtonContext value>{buildChild(props.child)}</InButtonContext>
      </OurButton>
      {problem && <p className="text-muted text-xs/5">{problem}</p>}
    </div>
  );
});

function Unloaded() {
  const { t } = useTranslation(control);
  return <p className="text-muted text-xs/5">{t("surface.unloaded")}</p>;
}

/** Loading any of these would hand its address, and whatever a model put there, to a stranger. */
export const unloaded = [ImageApi, VideoApi, AudioPlayerApi].map((api) =>
  createComponentImplementation(api, Unloaded),
);
