import { mount } from 'svelte';
import '../../lib/base.css';
import Review from './Review.svelte';

mount(Review, { target: document.body });
