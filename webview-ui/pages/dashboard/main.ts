import { mount } from 'svelte';
import '../../lib/base.css';
import './dashboard.css';
import './standalone.css';
import Dashboard from './Dashboard.svelte';

mount(Dashboard, { target: document.body });
