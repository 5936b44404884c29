import type { Metadata } from "next";
import { Suspense, type ReactNode } from "react";
import type { QueryProps } from "@/app/page-props";
import { MachineChecks } from "@/components/setup/machine-checks";
import { Heading } from "@/components/shell/heading";
import { Notice } from "@/components/shell/notice";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/section";
import { explained } from "@/lib/pages/action-result";
import { machineChecks } from "@/lib/pages/machine-checks";
import { settingsPage } from "@/lib/pages/settings-page";
import { baseName } from "@/lib/view/node-names";
import { SettingsForm } from "./settings-form";

export const metadata: Metadata = { title: "Settings" };

export default async function Page({ searchParams }: QueryProps): Promise<ReactNode> {
  const { repo } = await searchParams;
  const page = await explained(() => settingsPage(repo && String(repo)));
  if ("error" in page) return <Notice title="The settings cannot be opened">{page.error}</Notice>;
  return (
    <>
      <Heading title="Settings" repo={baseName(page.repoDir)} file="wavegate.config.json" />
      <div className="page grid items-start gap-6 pt-5 pb-20 xl:grid-cols-[minmax(0,1fr)_21rem]">
        <Section title="Defaults" hint="For every plan here. A review can overrule each.">
          <SettingsForm key={page.repoDir} {...page} />
        </Section>
        <Section title="This machine">
          <Suspense fallback={<Empty title="Checking…" />}>
            <Machine repoDir={page.repoDir} />
          </Suspense>
        </Section>
      </div>
    </>
  );
}

async function Machine({ repoDir }: { repoDir: string }): Promise<ReactNode> {
  return <MachineChecks {...await machineChecks(repoDir)} />;
}
