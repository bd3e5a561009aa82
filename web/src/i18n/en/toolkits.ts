// What screens outside Settings need. The rest is in connections.ts.
export const toolkits = {
  toolkits: {
    add: "Add toolkit",
    connectNow: "Connect now",
  },
};
