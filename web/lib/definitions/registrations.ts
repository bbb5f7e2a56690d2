import { describeValue } from "../diagnostics/errors.ts";
import type { Context } from "../ir/context.ts";
import { readTableGen } from "../tablegen/reader.ts";
import { DialectRegistry, type RegisteredModel } from "./dialect-registry.ts";
import { type SubjectKind, subjectKinds } from "./interface.ts";
import {
  ConditionallySpeculatable,
  InferTypeOpInterface,
  MemoryEffectOpInterface,
} from "./mlir-interfaces.ts";

const opInterfaces = [MemoryEffectOpInterface, ConditionallySpeculatable, InferTypeOpInterface];
const usersOwn = -1;

/** What one context has taken over from registries. The core decides when a model attaches. */
export class Registrations {
  private readonly models = new Map<object, Map<string, { model: object; id: number }>>();

  constructor(private readonly context: Context) {}

  append(registry: DialectRegistry): void {
    if (!(registry instanceof DialectRegistry)) {
      throw new TypeError(`expected a DialectRegistry, not ${describeValue(registry)}`);
    }
    this.context.core.labContextCheckMayChange("append a dialect registry");
    for (const { text, options } of registry.definitions) this.context.irdl.register(text, options);
    const { engine, ownDialects } = this.context;
    for (const { text, options } of registry.files) {
      ownDialects.load(readTableGen(engine, text, options, "dialect"), { mustDefine: true });
    }
    ownDialects.addHooks(registry.hooks);
    for (const model of registry.models) this.addModel(model);
    ownDialects.settle(registry.models.length > 0);
  }

  /** Those of an op's hooks that are methods of MLIR's interfaces make models of them. */
  addModelsIn(op: string, hooks: object): void {
    const registry = new DialectRegistry();
    if ("getEffects" in hooks) registry.addOpInterface(op, MemoryEffectOpInterface, hooks as never);
    if ("getSpeculatability" in hooks)
      registry.addOpInterface(op, ConditionallySpeculatable, hooks as never);
    if ("inferReturnTypes" in hooks)
      registry.addOpInterface(op, InferTypeOpInterface, hooks as never);
    for (const model of registry.models) this.addModel(model);
  }

  hasOpModel(interfaceName: string, op: string): boolean {
    const owner = opInterfaces.find(({ name }) => name === interfaceName);
    return Boolean(owner && this.models.get(owner)?.has(`op ${op}`));
  }

  attachedModel(owner: object, kind: SubjectKind, name: string): object | undefined {
    const entry = this.models.get(owner)?.get(`${kind} ${name}`);
    return entry && this.context.core.labModelIsAttached(entry.id) ? entry.model : undefined;
  }

  private addModel({ owner, kind, name, model }: RegisteredModel): void {
    const ofOwner = this.models.get(owner) ?? new Map();
    this.models.set(owner, ofOwner);
    if (ofOwner.has(`${kind} ${name}`)) return;

    const { context } = this;
    const { id: interfaceId = usersOwn, calls = {} } = owner.bridge ?? {};
    const callbacks = Object.values(calls).map((call) =>
      context.engine.trampoline.add(
        (args) => call(model as never, context, args as never),
        "reader",
      ),
    );
    const id = context.core.labModelAdd(
      subjectKinds.indexOf(kind),
      name,
      owner.name,
      interfaceId,
      Object.keys(calls),
      callbacks,
    );
    ofOwner.set(`${kind} ${name}`, { model, id });
  }
}
