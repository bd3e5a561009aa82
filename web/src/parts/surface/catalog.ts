import { basicCatalog, Card, Column, Divider, List } from "@a2ui/react/v0_9";
import { Catalog, createFunctionImplementation } from "@a2ui/web_core/v0_9";
import { BASIC_FUNCTIONS, OpenUrlApi, RegexApi } from "@a2ui/web_core/v0_9/basic_catalog";
import { Button, Modal, Row, Tabs, Text, unloaded } from "./content";
import { Icon } from "./Icon";
import { CheckBox, ChoicePicker, DateTimeInput, Slider, TextField } from "./inputs";
import { fits } from "./pattern";

const functions = [
  ...BASIC_FUNCTIONS.filter(({ name }) => name !== OpenUrlApi.name && name !== RegexApi.name),
  createFunctionImplementation(RegexApi, ({ pattern, value }) => fits(pattern, value)),
];

/** A2UI's basic catalogue with our own controls, and with nothing that loads or opens an address. */
export const catalog = new Catalog(
  basicCatalog.id,
  [
    Card,
    Column,
    Divider,
    List,
    Row,
    Tabs,
    Modal,
    Text,
    Icon,
    Button,
    TextField,
    CheckBox,
    ChoicePicker,
    Slider,
    DateTimeInput,
    ...unloaded,
  ],
  functions,
);
