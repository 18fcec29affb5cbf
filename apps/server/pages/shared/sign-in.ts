import { call } from './api.js';
import { element } from './dom.js';

/** A form that signs in or registers, and then loads the page again. */
export function signInForm(title: string, purpose: string, mayRegister: boolean): HTMLElement {
  const name = element('input', {
    name: 'name',
    required: true,
    autocomplete: 'username',
    spellcheck: false,
    autofocus: true,
  });
  const password = element('input', {
    name: 'password',
    type: 'password',
    required: true,
    autocomplete: 'current-password',
  });
  const submit = element('button', { type: 'submit', className: 'primary' }, 'Sign in');
  const problem = element('p', { className: 'bad', role: 'alert' });
  let isNew = false;

  const other = element('button', { type: 'button', className: 'link' }, 'New here? Register');
  other.onclick = () => {
    isNew = !isNew;
    submit.textContent = isNew ? 'Create account' : 'Sign in';
    other.textContent = isNew ? 'I have an account' : 'New here? Register';
    password.autocomplete = isNew ? 'new-password' : 'current-password';
    password.placeholder = isNew ? 'At least 8 characters' : '';
    problem.textContent = '';
    name.focus();
  };

  const form = element(
    'form',
    'card',
    element('label', {}, 'Name', name),
    element('label', {}, 'Password', password),
    problem,
    submit,
    mayRegister && other,
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await call(isNew ? 'POST /api/accounts' : 'POST /api/session', { name: name.value, password: password.value });
      location.reload();
    } catch (error) {
      problem.textContent = (error as Error).message;
      submit.disabled = false;
    }
  };
  return element(
    'main',
    'gate',
    element('div', 'emblem'),
    element('h1', {}, title),
    element('p', 'dim', purpose),
    form,
  );
}
