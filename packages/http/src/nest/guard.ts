import type { CanActivate, ExecutionContext, OnModuleInit } from '@nestjs/common';
import { type DiscoveryService, MetadataScanner } from '@nestjs/core';
import { type Awaitable, andThen } from '../awaitable.js';
import { sendReturned } from '../fastify-writer.js';
import type { Rejection } from '../rejection.js';
import type { Verdict } from '../verdict.js';
import { prepare } from '../writer.js';
import type { NestArgs, NestResponse } from './options.js';
import { RateLimitException, writerFor } from './refusal.js';
import type { Routes } from './routes.js';

/** The global guard that the module adds. */
export class RateLimitGuard implements CanActivate, OnModuleInit {
  readonly #routes: Routes;
  readonly #discovery: DiscoveryService;

  constructor(routes: Routes, discovery: DiscoveryService) {
    this.#routes = routes;
    this.#discovery = discovery;
  }

  /** Makes every route's guard now, so that bad options stop the start. */
  onModuleInit(): void {
    const scanner = new MetadataScanner();
    for (const { metatype: controller } of this.#discovery.getControllers()) {
      if (!controller) continue;
      for (const name of scanner.getAllMethodNames(controller.prototype)) {
        this.#routes.guardOf(controller, controller.prototype[name]);
      }
    }
  }

  canActivate(context: ExecutionContext): Awaitable<boolean> {
    if (!isHttpRoute(context)) return this.#passOtherTransport(context);
    const guard = this.#routes.guardOf(context.getClass(), context.getHandler());
    if (guard === undefined) return true;
    const [request, response] = context.getArgs<NestArgs>();
    return andThen(guard.checkOnce([request, response, context]), proceed, response);
  }

  /** Messages, resolvers and webhook handlers have no response to write, and a limit that was asked for must not pass in silence. */
  #passOtherTransport(context: ExecutionContext): true {
    const overrides = this.#routes.overridesOf(context.getClass(), context.getHandler());
    if (overrides === false || overrides.length === 0) return true;
    const handler = `${context.getClass().name}.${context.getHandler().name}`;
    throw new TypeError(`RateLimit limits only HTTP routes; in ${handler}, call limiter.consume`);
  }
}

/** A handler from `ExternalContextCreator` has the type `'http'` by default, whatever it is called with. */
function isHttpRoute(context: ExecutionContext): boolean {
  const response = context.getArgByIndex<Partial<NestResponse> | undefined>(1);
  return context.getType() === 'http' && typeof response?.header === 'function';
}

function proceed(verdict: Verdict | undefined, response: NestResponse): Awaitable<boolean> {
  if (verdict === undefined) return true;
  const step = prepare(writerFor(response), response, verdict);
  if (step === 'run') return true;
  if (step === 'nothing') return stop();
  if (verdict.respond === undefined) throw new RateLimitException(verdict.rejection as Rejection);
  return andThen(sendReturned(verdict.respond(), response), stop, undefined);
}

/** Nest answers a second time whether a guard refuses or throws, so one that has answered must never settle. */
function stop(): Promise<never> {
  return new Promise(() => {});
}
