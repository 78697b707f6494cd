import { TestProject } from '../support/project.js';
import { NODE_CASES, NODE_FILES } from './cases/node.js';
import { judgeCases } from './judge-cases.js';

describe('on a Node project', () => judgeCases(() => new TestProject({ files: NODE_FILES }), NODE_CASES));
