import { mount } from 'svelte';
import '../../lib/base.css';
import Cards from './Cards.svelte';

mount(Cards, { target: document.body });
