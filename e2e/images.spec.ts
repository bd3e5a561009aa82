import { press, submit } from "./pages/form";
import { check } from "./support/axe";
import { expect, test } from "./support/browser";
import { call } from "./support/model";

test.use({
  modelFlags: "-models small,large,gpt-4o,gpt-4o-mini,embed-8,embed-16,gpt-image-1",
  config: { agents: [{ id: "artist", name: "Artist", toolkits: ["images"] }] },
});

test("a provider's embedding and image models are offered and chosen, and an agent generates a picture", async ({
  chat,
  settings,
  page,
  model,
}) => {
  const { dialog } = settings;
  const job = (name: string) => page.getByLabel(`${name} model`);
  await settings.open("models");
  await expect(job("Image")).toBeDisabled();

  await press(page, "Add provider");
  await dialog.getByRole("radio", { name: "OpenAI-compatible" }).check();
  await submit(dialog, { Address: `${model.url}/v1` }, "Connect");
  await expect(dialog.getByRole("checkbox", { name: "gpt-image-1" })).toBeChecked();
  await dialog.getByRole("checkbox", { name: "embed-16" }).check();
  await dialog.getByLabel("Model to test").selectOption("embed-16");
  await press(dialog, "Test");
  await expect(dialog).toContainText("embed-16 answered.");
  await press(dialog, "Save");

  await expect(job("Embedding")).toHaveValue(/embed-8$/);
  await expect(page.getByLabel("Default model")).not.toContainText(/embed|image/);
  const choose = async (name: string, index: number) => {
    const saved = page.waitForResponse((response) => response.request().method() === "PUT");
    await job(name).selectOption({ index });
    await saved;
  };
  for (const name of ["Vision", "Embedding", "Image"]) await choose(name, 1);
  await page.reload();
  await expect(job("Vision")).toHaveValue(/gpt-4o-mini$/);
  await expect(job("Embedding")).toHaveValue(/embed-16$/);
  await expect(job("Image")).toHaveValue("none");
  await choose("Image", 0);
  await check(page, "Pictures and embeddings");

  const drawing = call("generate_image", { prompt: "A harbour at dawn", size: "landscape" });
  await model.script("Draw", { calls: [drawing] }, { text: "Here it is." });
  await chat.open("artist");
  await chat.ask("Draw a harbour");
  await page.reload();
  await expect(chat.answer.getByRole("img", { name: "a-harbour-at-dawn.png" })).toHaveJSProperty(
    "naturalWidth",
    384,
  );
  expect((await model.sideRequests()).at(-1)?.messages[0]?.text).toBe("A harbour at dawn");
});
