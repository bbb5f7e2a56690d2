import { useState } from "preact/hooks";
import { Scroller } from "../controls/scroller.tsx";
import { DeclarationDetails, Description } from "../editor/declaration.tsx";
import type { Declaration, OwnDialect } from "../protocol/own-dialects.ts";
import { Message } from "./message.tsx";
import { type FindPlace, PlaceLink } from "./place-link.tsx";

interface ReferenceProps {
  dialects: readonly OwnDialect[];
  /** The files have a mistake now, and this is what they declared before. */
  isOutdated: boolean;
  findPlace: FindPlace;
}

type Lookup = Pick<ReferenceProps, "findPlace">;

const mostShown = 200;

function Entry(props: { declaration: Declaration; dialect: OwnDialect } & Lookup) {
  const { declaration, dialect, findPlace } = props;
  const { name, summary, place } = declaration;
  return (
    <article aria-label={name}>
      <header>
        <h4>
          <code>{name}</code>
        </h4>
        <span class="grow">{summary}</span>
        <PlaceLink place={place} findPlace={findPlace} />
      </header>
      <DeclarationDetails declaration={declaration} />
      <NotInForce name={name} dialect={dialect} />
    </article>
  );
}

function NotInForce({ name, dialect }: { name: string; dialect: OwnDialect }) {
  const missing = dialect.missing.filter(({ declaredBy }) => declaredBy === name);
  if (missing.length === 0) return null;
  return (
    <p>
      <span class="badge warn">C++, not in force</span> {missing.map(({ what }) => what).join("; ")}
    </p>
  );
}

function groupsOf({ ops, kinds, enums }: OwnDialect, filter: string) {
  const groups: Record<string, Declaration[]> = {
    Ops: ops,
    Types: kinds.filter(({ name }) => name.startsWith("!")),
    Attributes: kinds.filter(({ name }) => !name.startsWith("!")),
    Enums: enums,
  };
  const isWanted = ({ name, record, summary }: Declaration) =>
    `${name} ${record} ${summary}`.toLowerCase().includes(filter.trim().toLowerCase());
  return Object.entries(groups)
    .map(([title, all]) => ({ title, members: all.filter(isWanted) }))
    .filter(({ members }) => members.length > 0);
}

function Dialect({ dialect, filter, findPlace }: { dialect: OwnDialect; filter: string } & Lookup) {
  const { name, record, summary, description, place } = dialect;
  const groups = groupsOf(dialect, filter);
  return (
    <section>
      <header>
        <h2>
          Dialect <code>{name}</code>
        </h2>
        <span class="grow">{summary}</span>
        <PlaceLink place={place} findPlace={findPlace} />
      </header>
      {!filter && <Description text={description} />}
      {!record && <p class="note">It is in IRDL, so only its names are listed.</p>}
      <NotInForce name={name} dialect={dialect} />
      {filter && groups.length === 0 && <p class="note">Nothing in it has “{filter}”.</p>}
      {groups.map(({ title, members }) => (
        <section key={title}>
          <h3>{title}</h3>
          {members.slice(0, mostShown).map((declaration, index) => (
            <Entry key={index} declaration={declaration} dialect={dialect} findPlace={findPlace} />
          ))}
          {members.length > mostShown && (
            <p class="note">and {members.length - mostShown} more, which the filter finds</p>
          )}
        </section>
      ))}
    </section>
  );
}

export function ReferenceView({ dialects, isOutdated, findPlace }: ReferenceProps) {
  const [filter, setFilter] = useState("");
  if (dialects.length === 0) return <Message>No dialect of your own has been loaded.</Message>;
  return (
    <div class="view">
      <div class="toolbar">
        <input
          type="search"
          class="grow"
          aria-label="Filter the reference"
          placeholder="Filter by name or summary"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      </div>
      {isOutdated && (
        <p class="banner">The files do not load now. This is what they last declared.</p>
      )}
      <Scroller label="Your dialects" class="dialect-reference">
        {dialects.slice(0, mostShown).map((dialect, index) => (
          <Dialect key={index} dialect={dialect} filter={filter} findPlace={findPlace} />
        ))}
      </Scroller>
    </div>
  );
}
