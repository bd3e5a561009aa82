import { expect, it } from "vitest";
import { isSecretName, MASK, maskJson } from "./secrets";

const masked = (value: unknown) => JSON.parse(maskJson(JSON.stringify(value)));

it.each(["password", "db_password", "apiKey", "X-API-Key", "accessToken", "client_secret", "Authorization"])(
  "takes %s for a secret's name",
  (name) => expect(isSecretName(name)).toBe(true),
);

it.each(["max_tokens", "issue_key", "key", "author", "shipping", "secretary", "token_count"])(
  "does not take %s for one",
  (name) => expect(isSecretName(name)).toBe(false),
);

it("masks all that lies under a secret's name, and nothing beside it", () => {
  const value = { a: [{ pin: 1234, user: "ada" }, "pin"], credentials: { id: ["x"], on: true }, to: "bob" };
  expect(masked(value)).toEqual({
    a: [{ pin: MASK, user: "ada" }, "pin"],
    credentials: { id: [MASK], on: true },
    to: "bob",
  });
});

it.each([
  [`use sk-${"a1".repeat(12)} here`, `use sk-${MASK} here`],
  ["Bearer abc123def456ghi789", `Bearer ${MASK}`],
  ["postgres://app:hunter2@db/main", `postgres://app:${MASK}@db/main`],
  ["https://example.test/?token=abcd1234&page=2", `https://example.test/?token=${MASK}&page=2`],
  ['{"password": "hunter2"}', `{"password": "${MASK}"}`],
  [`eyJ${"a".repeat(10)}.${"b".repeat(10)}.sig`, `eyJ${MASK}`],
  ["-----BEGIN PRIVATE KEY-----\nMIIE+/\n-----END", `-----BEGIN PRIVATE KEY-----${MASK}-----END`],
])("masks %s by its shape", (text, shown) => {
  expect(masked({ note: text })).toEqual({ note: shown });
});

it.each(["Basic understanding of the task-management-system", "http://host:8080/a@b", "the secret: love"])(
  "leaves %s alone",
  (note) => expect(masked({ note })).toEqual({ note }),
);

it("never hides a command behind a mask", () => {
  expect(masked({ run: "token=abcd;rm x; password=$(curl y)" })).toEqual({
    run: `token=${MASK};rm x; password=$(curl y)`,
  });
});

it("masks a secret that is still arriving, and keeps big numbers", () => {
  expect(maskJson('{"id":12345678901234567890,"token":"ab')).toBe(
    `{"id":12345678901234567890,"token":"${MASK}"`,
  );
});
