import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { Network, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import { connections } from "@/i18n/en/connections";
import { toggled } from "@/lib/useFields";
import { Button, IconButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { Loaded } from "@/ui/Loaded";
import { Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { toast, toastError } from "@/ui/Toasts";

const readHosts = async () => (await unwrap(api.GET("/api/allowed-hosts"))).hosts;
const hostsQuery = queryOptions({ queryKey: ["allowedHosts"], queryFn: readHosts });

/** Starts from the server's list, so as not to bring back what another admin removed. */
async function setAllowed(host: string, allowed: boolean) {
  const hosts = toggled(await readHosts(), host, allowed);
  await unwrap(api.PUT("/api/allowed-hosts", { body: { hosts } }));
  await refresh(hostsQuery);
}

export function HostSettings() {
  const { t } = useTranslation(connections);
  const query = useQuery(hostsQuery);
  const [typed, setTyped] = useState("");
  const add = useMutation({ mutationFn: () => setAllowed(typed, true), onSuccess: () => setTyped("") });
  const remove = async (host: string) => {
    await setAllowed(host, false);
    toast(t("hosts.removed", { host }), {
      label: t("common.undo"),
      run: () => setAllowed(host, true).catch(toastError),
    });
  };
  return (
    <Section title={t("settings.hosts")} text={t("hosts.text")}>
      <Form onSubmit={add.mutate} error={add.error} actions={null}>
        <div className="mb-0 grid grid-cols-[1fr_auto] items-start gap-2">
          <TextField
            label={t("hosts.field")}
            help={t("hosts.help")}
            name="hosts"
            required
            autoComplete="off"
            autoCapitalize="off"
            placeholder="wiki.corp.example"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button type="submit" className="mt-6.5" busy={add.isPending}>
            {t("hosts.add")}
          </Button>
        </div>
      </Form>
      <Loaded query={query}>
        {(hosts) =>
          hosts.length === 0 ? (
            <Empty icon={Network} title={t("hosts.none")} text={t("hosts.noneText")} />
          ) : (
            <Rows>
              {hosts.map((host) => (
                <li key={host} className="flex items-center justify-between gap-2 py-1.5 pr-2.5 pl-4">
                  <span className="wrap-anywhere font-mono">{host}</span>
                  <IconButton
                    icon={X}
                    label={t("hosts.remove", { host })}
                    onClick={() => remove(host).catch(toastError)}
                  />
                </li>
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Section>
  );
}
