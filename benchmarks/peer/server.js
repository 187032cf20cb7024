// Battleship on boardgame.io: hidden fleets, one shot a turn, and no clock, chat or points.
const { PostgresStore } = require("bgio-postgres");
const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");

const battleship = {
  name: "battleship",
  disableUndo: true, // Otherwise every state would carry copies of itself.
  setup: (_, { fleet }) => ({
    fleets: [fleet, fleet],
    seas: [0, 1].map(() => ".".repeat(100)),
    last: null,
  }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    fire: {
      client: false,
      move({ G, playerID }, cell) {
        const target = 1 - Number(playerID);
        const sea = [...G.seas[target]];
        if (sea[cell] !== ".") return INVALID_MOVE;
        const ship = G.fleets[target].find((cells) => cells.includes(cell));
        sea[cell] = ship ? "x" : "o";
        if (ship?.every((each) => sea[each] === "x")) ship.forEach((each) => (sea[each] = "#"));
        G.seas[target] = sea.join("");
        G.last = cell;
      },
    },
  },
  endIf({ G }) {
    const loser = G.fleets.findIndex((fleet, seat) =>
      fleet.flat().every((cell) => G.seas[seat][cell] === "#"),
    );
    return loser < 0 ? undefined : { winner: String(1 - loser) };
  },
  playerView: ({ G, playerID }) => ({ seas: G.seas, last: G.last, fleet: G.fleets[playerID] }),
};

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false, pool: { max: 20 } });
const server = Server({ games: [battleship], db, origins: [Origins.LOCALHOST] });
// Its `run` takes a port but no address, and Node accepts both as one object.
server.run({ port: { port: Number(process.env.PORT), host: "127.0.0.1" } });
