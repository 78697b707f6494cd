import { Type } from 'typebox';

const present = Type.Optional(Type.Unknown());

/** A `testcase` element, as the XML parser gives it. */
export const JUnitCase = Type.Object({
  name: Type.String(),
  classname: Type.Optional(Type.String()),
  failure: present,
  error: present,
  skipped: present,
});
