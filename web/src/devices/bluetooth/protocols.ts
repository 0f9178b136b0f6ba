// How each protocol is recognised. Its driver is loaded only once a device needs it.

import type { CreateDriver } from "./driver.ts";

interface Channel {
  service: string;
  notify: string;
  write?: string;
}

export interface Protocol {
  namePrefixes: string[];
  /** The first is required and identifies the protocol. */
  channels: [Channel, ...Channel[]];
  /** The cube's layer count. A timer has none. */
  size?: number;
  /** Whether a lost move packet goes unnoticed until the state is requested. */
  needsStateCheck?: boolean;
  /** Where to find the MAC address, if the protocol needs it. */
  address?: {
    /** The start and end of the reversed address in the advertisement's manufacturer data. */
    advertisedRange: [number, number?];
    /** Its likely first four bytes; the last two end the device's name. */
    prefixes: string[];
  };
  loadDriver(): Promise<CreateDriver>;
}

const expandUuid = (id: string) => `0000${id}-0000-1000-8000-00805f9b34fb`;

/** Return the channel whose three UUIDs differ only in the part that `formatUuid` inserts. */
const createChannel = (
  formatUuid: (id: string) => string,
  service: string,
  notify: string,
  write?: string,
): Channel => ({
  service: formatUuid(service),
  notify: formatUuid(notify),
  write: write && formatUuid(write),
});

const createGanProtocol = (channel: Channel, generation: 2 | 3 | 4): Protocol => ({
  namePrefixes: ["GAN", "MG", "AiCube"],
  channels: [channel],
  size: 3,
  address: { advertisedRange: [3, 9], prefixes: [] },
  loadDriver: async () => (await import("./gan.ts"))[`createGen${generation}Driver`],
});

const createMoyuProtocol = (size: number): Protocol => ({
  namePrefixes: [`WCU_MY${size}`],
  channels: [createChannel((id) => `0783b03e-7735-b5a0-1760-a305d2795cb${id}`, "0", "1", "2")],
  size,
  address: { advertisedRange: [-6], prefixes: ["CF301600", "CF301601", "CF301602"] },
  loadDriver: async () => (await import("./moyu.ts")).createMoyuDriver,
});

const createQiyiProtocol = (namePrefix: string, prefixes: string[]): Protocol => ({
  namePrefixes: [namePrefix],
  channels: [createChannel(expandUuid, "fff0", "fff6", "fff6")],
  size: 3,
  address: { advertisedRange: [0, 6], prefixes },
  loadDriver: async () => (await import("./qiyi.ts")).createQiyiDriver,
});

const createQiyiTimerProtocol = (namePrefix: string, prefix: string): Protocol => ({
  namePrefixes: [namePrefix],
  channels: [
    {
      service: expandUuid("fd50"),
      notify: "00000002-0000-1001-8001-00805f9b07d0",
      write: "00000001-0000-1001-8001-00805f9b07d0",
    },
  ],
  address: { advertisedRange: [0, 6], prefixes: [prefix] },
  loadDriver: async () => (await import("./qiyiTimer.ts")).createQiyiTimerDriver,
});

/** The first protocol whose name prefix and service a device has is used. */
export const PROTOCOLS: Protocol[] = [
  createGanProtocol(
    {
      service: "6e400001-b5a3-f393-e0a9-e50e24dc4179",
      notify: "28be4cb6-cd67-11e9-a32f-2a2ae2dbcce4",
      write: "28be4a4a-cd67-11e9-a32f-2a2ae2dbcce4",
    },
    2,
  ),
  createGanProtocol(
    createChannel((id) => `8653000${id}-43e6-47b7-9cb0-5fc21d4ae340`, "a", "b", "c"),
    3,
  ),
  createGanProtocol(
    {
      service: "00000010-0000-fff7-fff6-fff5fff4fff0",
      notify: expandUuid("fff6"),
      write: expandUuid("fff5"),
    },
    4,
  ),
  createMoyuProtocol(3),
  createMoyuProtocol(2),
  createQiyiProtocol("QY-QYSC", ["CCA30000", "CCA30001", "CCA20000"]),
  createQiyiProtocol("XMD-TornadoV4-i", ["CCA60000"]),
  {
    namePrefixes: ["GoCube", "Rubiks"],
    channels: [createChannel((id) => `6e40000${id}-b5a3-f393-e0a9-e50e24dcca9e`, "1", "3", "2")],
    size: 3,
    needsStateCheck: true,
    loadDriver: async () => (await import("./gocube.ts")).createGoCubeDriver,
  },
  {
    namePrefixes: ["Gi", "Mi Smart Magic Cube", "Hi-"],
    channels: [
      createChannel(expandUuid, "aadb", "aadc"),
      createChannel(expandUuid, "aaaa", "aaab", "aaac"),
    ],
    size: 3,
    loadDriver: async () => (await import("./giiker.ts")).createGiikerDriver,
  },
  {
    namePrefixes: ["GAN", "Gan", "gan"],
    channels: [createChannel(expandUuid, "fff0", "fff5")],
    loadDriver: async () => (await import("./ganTimer.ts")).createGanTimerDriver,
  },
  createQiyiTimerProtocol("QY-Timer", "CCA10000"),
  createQiyiTimerProtocol("QY-Adapter", "CCA80000"),
];

export const findProtocols = (name: string) =>
  PROTOCOLS.filter(({ namePrefixes }) => namePrefixes.some((prefix) => name.startsWith(prefix)));
