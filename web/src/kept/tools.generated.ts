// Written by scripts/tool-types from the server's tools/list. Do not edit.

export interface Tools {
  add_member: {
    args: {
      age?: number;
      also?: string[];
      detail?: boolean;
      name: string;
      role: 'adult' | 'child' | 'screen' | 'helper';
    };
    result: {
      abridged?: boolean;
      credentials: {
        cost_cap_cents: number;
        created_at: string;
        credential_id: string;
        current: boolean;
        cuts_off?: string;
        demo: boolean;
        has_pin: boolean;
        kind: 'token' | 'browser' | 'link';
        last_used_at?: string;
        member: string;
        member_id: string;
        name: string;
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      }[];
      helpers: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      members: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      rules: {
        made_at: string;
        made_by: string;
        rule_id: string;
        summary: string;
      }[];
      speech: string;
      web_hosts: string[];
    };
  };
  approve_fallbacks: {
    args: {
      contacts: string[];
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      budget: number;
      contacts: {
        backup: boolean;
        fallback_approved: boolean;
        name: string;
        via: string;
      }[];
      currency: string;
      deadline?: string;
      people: string[];
      priority: 'lower_cost' | 'larger_buffer';
      profile?: {
        answer_minutes: number;
        budget: number;
        currency: string;
        places: {
          address: string;
          latitude?: number;
          link: string;
          longitude?: number;
          name: string;
          phone: string;
        }[];
        priority: 'lower_cost' | 'larger_buffer';
        rides: {
          cost: number;
          link: string;
          minutes?: number;
          name: string;
          phone: string;
          wait_minutes: number;
        }[];
        rules: {
          flexibility?: 'protected' | 'fixed' | 'movable';
          flight: string;
          latest: string;
          match: string;
          needs: string;
          parcel: string;
          people: string[];
          pickup?: boolean;
          place: string;
          tell: string[];
        }[];
        travel_minutes: number;
        trips: {
          from: string;
          minutes: number;
          sensor: string;
          to: string;
          who: string;
        }[];
      };
      protected_plans: {
        all_day: boolean;
        can_move: boolean;
        end: string;
        event_id: string;
        flexibility: 'protected' | 'fixed' | 'movable';
        people: string[];
        place?: string;
        start: string;
        title: string;
        when: string;
      }[];
      speech: string;
    };
  };
  browse_folders: {
    args: {
      detail?: boolean;
      path?: string;
    };
    result: {
      abridged?: boolean;
      folders: {
        name: string;
        path: string;
      }[];
      parent?: string;
      path: string;
      speech: string;
    };
  };
  check_receipt: {
    args: {
      detail?: boolean;
      receipt_id?: string;
      wait_ms?: number;
    };
    result: {
      abridged?: boolean;
      approval?: {
        by: string;
        route:
          'not-needed' | 'web' | 'shell' | 'assistant' | 'assistant-confirmed' | 'rule' | 'phone';
        rule?: string;
      };
      demo: boolean;
      duration_ms: number;
      entry: 'run' | 'check' | 'recovery' | 'decline' | 'refusal';
      plan_id?: string;
      planner?: string;
      progress?: {
        done: number;
        message: string;
        total: number;
      };
      proof?: {
        digest: string;
        key_id: string;
        seq: number;
      };
      receipt_id: string;
      recorded_at?: string;
      requested_by: string;
      speech: string;
      started_at: string;
      steps: {
        action: string;
        action_id?: string;
        can_finish: boolean;
        can_undo: boolean;
        evidence: Record<string, unknown>;
        not_proven: string[];
        ok: boolean;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        step: number;
        summary: string;
        undone?: boolean;
        verified: boolean;
      }[];
      tampered?: boolean;
      task: string;
      verdict: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  clear_call_log: {
    args: {
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      calls: {
        arguments: string;
        at: string;
        by: string;
        duration_ms: number;
        id: number;
        ok: boolean;
        result: string;
        tool: string;
        truncated: boolean;
      }[];
      speech: string;
    };
  };
  control_jam: {
    args: {
      action: 'keep' | 'stop' | 'delete' | 'unkeep' | 'save' | 'unsave';
      detail?: boolean;
      jam_id?: string;
      keep_moments?: boolean;
      near_miss_id?: string;
      t?: number;
    };
    result: {
      abridged?: boolean;
      actions?: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      jam_id: string;
      plan_id?: string;
      proposed_at?: string;
      proposed_by?: string;
      receipt_id?: string;
      review_url?: string;
      speech: string;
      still_listening?: boolean;
      t?: number;
      task?: string;
      verdict?: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  create_rule: {
    args: {
      action_id: string;
      detail?: boolean;
      plan_id: string;
    };
    result: {
      abridged?: boolean;
      credentials: {
        cost_cap_cents: number;
        created_at: string;
        credential_id: string;
        current: boolean;
        cuts_off?: string;
        demo: boolean;
        has_pin: boolean;
        kind: 'token' | 'browser' | 'link';
        last_used_at?: string;
        member: string;
        member_id: string;
        name: string;
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      }[];
      helpers: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      members: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      rules: {
        made_at: string;
        made_by: string;
        rule_id: string;
        summary: string;
      }[];
      speech: string;
      web_hosts: string[];
    };
  };
  draft_cover: {
    args: {
      ask?: string[];
      assign?: string;
      cannot?: string;
      date?: string;
      detail?: boolean;
      event?: string;
      run_ids?: string[];
    };
    result: {
      abridged?: boolean;
      actions?: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      plan_id?: string;
      proposed_at?: string;
      proposed_by?: string;
      review_url?: string;
      speech: string;
      task?: string;
    };
  };
  draft_event: {
    args: {
      calendar?: string;
      cancel?: boolean;
      date?: string;
      detail?: boolean;
      event_id?: string;
      from_date?: string;
      last_date?: string;
      minutes?: number;
      place?: string;
      start?: string;
      title?: string;
    };
    result: {
      abridged?: boolean;
      actions: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      plan_id: string;
      proposed_at: string;
      proposed_by: string;
      review_url: string;
      speech: string;
      task: string;
    };
  };
  draft_message: {
    args: {
      date?: string;
      detail?: boolean;
      text: string;
      time?: string;
      to?: string;
    };
    result: {
      abridged?: boolean;
      actions: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      plan_id: string;
      proposed_at: string;
      proposed_by: string;
      review_url: string;
      speech: string;
      task: string;
    };
  };
  draft_routine: {
    args: {
      add_days_off?: {
        from: string;
        to?: string;
      }[];
      corrections?: {
        minutes: number;
        routine: string;
        task: string;
      }[];
      detail?: boolean;
      remove?: string;
      remove_days_off?: {
        from: string;
        to?: string;
      }[];
      routine?: {
        blocks?: {
          from?: string;
          resource: string;
          to: string;
        }[];
        days: ('mon' | 'tue' | 'wed' | 'thu' | 'fri' | 'sat' | 'sun')[];
        deadline: string;
        departures?: {
          at: string;
          name: string;
          who?: string[];
        }[];
        name: string;
        people: string[];
        start: string;
        stays_in?: boolean;
        tasks: {
          after?: string[];
          alternatives?: {
            label: string;
            minutes: number;
          }[];
          id: string;
          label?: string;
          min_minutes?: number;
          minutes: number;
          optional?: boolean;
          others?: string[];
          priority?: number;
          skippable?: boolean;
          uses?: string[];
        }[];
        things?: string[];
      };
      time_zone?: string;
      version?: number;
    };
    result: {
      abridged?: boolean;
      actions: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      plan_id: string;
      proposed_at: string;
      proposed_by: string;
      review_url: string;
      speech: string;
      task: string;
    };
  };
  draft_update: {
    args: {
      changes: {
        blocks?: {
          from?: string;
          resource: string;
          to: string;
        }[];
        date?: string;
        deadline?: string;
        departures?: {
          at: string;
          name: string;
          who?: string[];
        }[];
        done?: string[];
        edits?: {
          label?: string;
          minutes?: number;
          person?: string;
          skip?: boolean;
          task: string;
        }[];
        gone?: string[];
        left?: boolean;
        not_done?: string[];
        now?: string;
        on_time?: string[];
        routine?: string;
        running?: {
          task: string;
          until: string;
        }[];
        start?: string;
        started?: string[];
        unblock?: string[];
      };
      detail?: boolean;
      wait_ms?: number;
    };
    result: {
      abridged?: boolean;
      actions?: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      after: {
        buffer_minutes?: number;
        conflict: string[];
        conflict_is_minimal?: boolean;
        crux?: {
          busy: string[];
          free: number;
          from: number;
          kind: 'past_deadline' | 'tangle' | 'squeeze';
          needed: number;
          resource: string;
          shared: string[];
          tasks: string[];
          until: number;
        };
        earliest_departure?: string;
        explanation?: string;
        finish?: string;
        fragile: boolean;
        headline: string;
        id: string;
        late_departures: {
          at: string;
          name: string;
          who: string[];
        }[];
        late_schedule: {
          end: string;
          minutes: number;
          offset: number;
          start: string;
          task: string;
        }[];
        latest_start?: string;
        left_out: string[];
        most_at_risk?: string;
        on_time_chance?: number;
        priority?: number;
        proved: ('priority' | 'finish' | 'start_sum')[];
        refining: boolean;
        rescue?: {
          buffer_minutes: number;
          edit: {
            label?: string;
            minutes?: number;
            person?: string;
            skip?: boolean;
            task: string;
          };
        };
        routine: {
          blocks: {
            from?: string;
            resource: string;
            to: string;
          }[];
          deadline: string;
          departures?: {
            at: string;
            name: string;
            who: string[];
          }[];
          id: string;
          now: string;
          people?: string[];
          resources: string[];
          tasks: {
            after: string[];
            alternatives: {
              label: string;
              minutes: number;
            }[];
            assumed: boolean;
            done: boolean;
            id: string;
            label: string;
            min_minutes?: number;
            minutes: number;
            optional: boolean;
            others: string[];
            priority: number;
            skippable: boolean;
            skipped: boolean;
            under_way: boolean;
            uses: string[];
          }[];
        };
        schedule: {
          end: string;
          minutes: number;
          offset: number;
          start: string;
          task: string;
        }[];
        solve_ms: number;
        start_sum?: number;
        status: 'OPTIMAL' | 'FEASIBLE' | 'INFEASIBLE' | 'UNKNOWN';
        way_out?: string;
      };
      asks?: {
        about: 'progress';
        tasks: string[];
      };
      before: {
        buffer_minutes?: number;
        conflict: string[];
        conflict_is_minimal?: boolean;
        crux?: {
          busy: string[];
          free: number;
          from: number;
          kind: 'past_deadline' | 'tangle' | 'squeeze';
          needed: number;
          resource: string;
          shared: string[];
          tasks: string[];
          until: number;
        };
        earliest_departure?: string;
        explanation?: string;
        finish?: string;
        fragile: boolean;
        headline: string;
        id: string;
        late_departures: {
          at: string;
          name: string;
          who: string[];
        }[];
        late_schedule: {
          end: string;
          minutes: number;
          offset: number;
          start: string;
          task: string;
        }[];
        latest_start?: string;
        left_out: string[];
        most_at_risk?: string;
        on_time_chance?: number;
        priority?: number;
        proved: ('priority' | 'finish' | 'start_sum')[];
        refining: boolean;
        rescue?: {
          buffer_minutes: number;
          edit: {
            label?: string;
            minutes?: number;
            person?: string;
            skip?: boolean;
            task: string;
          };
        };
        routine: {
          blocks: {
            from?: string;
            resource: string;
            to: string;
          }[];
          deadline: string;
          departures?: {
            at: string;
            name: string;
            who: string[];
          }[];
          id: string;
          now: string;
          people?: string[];
          resources: string[];
          tasks: {
            after: string[];
            alternatives: {
              label: string;
              minutes: number;
            }[];
            assumed: boolean;
            done: boolean;
            id: string;
            label: string;
            min_minutes?: number;
            minutes: number;
            optional: boolean;
            others: string[];
            priority: number;
            skippable: boolean;
            skipped: boolean;
            under_way: boolean;
            uses: string[];
          }[];
        };
        schedule: {
          end: string;
          minutes: number;
          offset: number;
          start: string;
          task: string;
        }[];
        solve_ms: number;
        start_sum?: number;
        status: 'OPTIMAL' | 'FEASIBLE' | 'INFEASIBLE' | 'UNKNOWN';
        way_out?: string;
      };
      changed: {
        edit?: {
          label?: string;
          minutes?: number;
          person?: string;
          skip?: boolean;
          task: string;
        };
        from?: string;
        resource?: string;
        task?: string;
        to?: string;
        what:
          | 'now'
          | 'start'
          | 'deadline'
          | 'edited'
          | 'not_done'
          | 'done'
          | 'started'
          | 'free'
          | 'busy'
          | 'left'
          | 'gone'
          | 'on_time'
          | 'departure';
      }[];
      locale: string;
      plan_id?: string;
      proposed_at?: string;
      proposed_by?: string;
      receipt_id?: string;
      review_url?: string;
      speech: string;
      task?: string;
      time_zone: string;
      verdict?: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  draft_week: {
    args: {
      days?: {
        from?: string;
        minutes?: number;
        state: 'usual' | 'away' | 'sick' | 'no_school' | 'late_start' | 'early_end';
        time?: string;
        to?: string;
        who: string[];
      }[];
      detail?: boolean;
      dismiss?: string[];
      readings?: {
        by?: string;
        event: string;
        people?: string[];
        sense:
          | 'nothing'
          | 'busy'
          | 'pickup'
          | 'drop_off'
          | 'activity'
          | 'care'
          | 'needs_care'
          | 'away'
          | 'sick'
          | 'no_school'
          | 'late_start'
          | 'early_end'
          | 'flight'
          | 'off_work'
          | 'at_home'
          | 'cancelled'
          | 'declined';
      }[];
    };
    result: {
      abridged?: boolean;
      actions: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      plan_id: string;
      proposed_at: string;
      proposed_by: string;
      review_url: string;
      speech: string;
      task: string;
    };
  };
  execute_approved_action: {
    args: {
      action_id: string;
      approved: boolean;
      detail?: boolean;
      pin?: string;
      plan_id: string;
      wait_ms?: number;
    };
    result: {
      abridged?: boolean;
      actions: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      plan_id: string;
      proposed_at: string;
      proposed_by: string;
      receipt_id?: string;
      review_url: string;
      speech: string;
      task: string;
      verdict?: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  explain_near_miss: {
    args: {
      detail?: boolean;
      jam_id?: string;
      near_miss_id?: string;
      next?: boolean;
    };
    result: {
      abridged?: boolean;
      changes: {
        aspect: string;
        became: string;
        was: string;
      }[];
      chords: string[];
      ending: 'returned' | 'stopped' | 'moved_on' | 'played_on';
      explanation: string;
      jam_id: string;
      key?: string;
      near_miss: {
        abandon: number;
        approach: number;
        clip: string;
        graph: {
          edges: {
            from: string;
            to: string;
            why: string;
          }[];
          nodes: {
            at: number;
            commitment: number;
            id: string;
            label: string;
            novelty: number;
            repetition: number;
          }[];
        };
        id: string;
        kind:
          | 'near_miss'
          | 'best_guess'
          | 'ended_in_a_stop'
          | 'led_somewhere_new'
          | 'long_idea'
          | 'last_played'
          | 'passage';
        peak: number;
        safe_loop: number;
        score: number;
      };
      seconds: number;
      simulated: boolean;
      speech: string;
      tempo?: number;
      went_back_to: string;
      worded_by: string;
    };
  };
  export_seed: {
    args: {
      detail?: boolean;
      format?: 'wav' | 'midi' | 'json' | 'reference';
      from?: number;
      jam_id?: string;
      near_miss_id?: string;
      to?: number;
    };
    result: {
      abridged?: boolean;
      bars?: number;
      beats_in_a_bar?: number;
      clip: string;
      download_url: string;
      format: 'wav' | 'midi' | 'json' | 'reference';
      from: number;
      jam_id: string;
      missing?: boolean;
      name: string;
      notes?: {
        channel: number;
        duration: number;
        pitch: number;
        start: number;
        velocity: number;
      }[];
      on_bars: boolean;
      on_beat: boolean;
      path?: string;
      plan_id: string;
      receipt_id: string;
      speech: string;
      tempo?: number;
      to: number;
      verdict: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  find_alternatives: {
    args: {
      detail?: boolean;
      event?: string;
    };
    result: {
      abridged?: boolean;
      alternatives: {
        available: boolean;
        cost: number;
        date: string;
        event_id?: string;
        label: string;
        option_id?: string;
        reason?: string;
        start: string;
      }[];
      speech: string;
    };
  };
  find_pickup_options: {
    args: {
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      blockers: {
        reason: string;
        service: 'calendar' | 'messages' | 'travel' | 'flights' | 'deliveries' | 'rides';
      }[];
      currency: string;
      date: string;
      locale: string;
      options: {
        arrival: string;
        arrival_at?: string;
        buffer_minutes: number;
        cost: number;
        eligible: boolean;
        kind: 'hand_over' | 'ride' | 'rebook' | 'move' | 'tell';
        label: string;
        option_id: string;
        reason?: string;
        recommended: boolean;
        service: 'calendar' | 'messages' | 'travel' | 'flights' | 'deliveries' | 'rides';
        service_up: boolean;
        steps: string[];
      }[];
      recommendation?: {
        option_id: string;
        trade?: string;
        why: string;
      };
      simulated: boolean;
      speech: string;
      time_zone: string;
    };
  };
  find_recovery_options: {
    args: {
      action_id?: string;
      detail?: boolean;
      plan_id?: string;
    };
    result: {
      abridged?: boolean;
      actions?: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      blockers: {
        reason: string;
        service: 'calendar' | 'messages' | 'travel' | 'flights' | 'deliveries' | 'rides';
      }[];
      option_id?: string;
      plan_id?: string;
      proposed_at?: string;
      proposed_by?: string;
      review_url?: string;
      speech: string;
      task?: string;
    };
  };
  finish_action: {
    args: {
      action_id: string;
      detail?: boolean;
      plan_id: string;
      wait_ms?: number;
    };
    result: {
      abridged?: boolean;
      actions?: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      approval?: {
        by: string;
        route:
          'not-needed' | 'web' | 'shell' | 'assistant' | 'assistant-confirmed' | 'rule' | 'phone';
        rule?: string;
      };
      demo?: boolean;
      duration_ms?: number;
      entry?: 'run' | 'check' | 'recovery' | 'decline' | 'refusal';
      plan_id?: string;
      planner?: string;
      progress?: {
        done: number;
        message: string;
        total: number;
      };
      proof?: {
        digest: string;
        key_id: string;
        seq: number;
      };
      proposed_at?: string;
      proposed_by?: string;
      receipt_id?: string;
      recorded_at?: string;
      requested_by?: string;
      review_url?: string;
      speech: string;
      started_at?: string;
      steps?: {
        action: string;
        action_id?: string;
        can_finish: boolean;
        can_undo: boolean;
        evidence: Record<string, unknown>;
        not_proven: string[];
        ok: boolean;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        step: number;
        summary: string;
        undone?: boolean;
        verified: boolean;
      }[];
      tampered?: boolean;
      task?: string;
      verdict?: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  get_access: {
    args: {
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      credentials: {
        cost_cap_cents: number;
        created_at: string;
        credential_id: string;
        current: boolean;
        cuts_off?: string;
        demo: boolean;
        has_pin: boolean;
        kind: 'token' | 'browser' | 'link';
        last_used_at?: string;
        member: string;
        member_id: string;
        name: string;
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      }[];
      helpers: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      members: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      rules: {
        made_at: string;
        made_by: string;
        rule_id: string;
        summary: string;
      }[];
      speech: string;
      web_hosts: string[];
    };
  };
  get_backups: {
    args: {
      after?: string;
      backup_id?: number;
      date?: string;
      detail?: boolean;
      folder?: string;
      run?: number;
    };
    result: {
      abridged?: boolean;
      backups: {
        alarm?: string;
        backup_id: number;
        bytes: number;
        bytes_free?: number;
        checked_at?: string;
        damage?: string;
        damaged: number;
        days_of_room?: number;
        dest_dir: string;
        disk: string;
        files: number;
        folder: string;
        household_problem?: string;
        household_saved_at?: string;
        is_there: boolean;
        keep_days?: number;
        last_ending?: 'interrupted' | 'whole' | 'partial' | 'held';
        last_good?: string;
        off_site: boolean;
        percent_read?: number;
        receipt_id?: string;
        room_warning?: string;
        source_dir: string;
        under_way: boolean;
      }[];
      day?: {
        entries: {
          became?: 'changed' | 'renamed' | 'gone';
          bytes: number;
          id: string;
          modified?: string;
          path: string;
          sha256?: string;
          type: 'file' | 'folder' | 'link' | 'special';
        }[];
        lost: {
          became?: 'changed' | 'renamed' | 'gone';
          bytes: number;
          id: string;
          modified?: string;
          path: string;
          sha256?: string;
          type: 'file' | 'folder' | 'link' | 'special';
        }[];
        next_after?: string;
        run_before?: number;
        runs: {
          added: number;
          changed: number;
          ending: 'interrupted' | 'whole' | 'partial' | 'held';
          files: number;
          gone: number;
          renamed: number;
          run: number;
          time: string;
        }[];
        shown: {
          added: number;
          changed: number;
          ending: 'interrupted' | 'whole' | 'partial' | 'held';
          files: number;
          gone: number;
          renamed: number;
          run: number;
          time: string;
        };
      };
      speech: string;
      truncated?: boolean;
    };
  };
  get_calendar_events: {
    args: {
      date?: string;
      days?: number;
      detail?: boolean;
      part?: 'any' | 'morning' | 'midday' | 'afternoon' | 'evening' | 'night';
      query?: string;
      who?: string;
    };
    result: {
      abridged?: boolean;
      blockers: {
        reason: string;
        service: 'calendar' | 'messages' | 'travel' | 'flights' | 'deliveries' | 'rides';
      }[];
      calendars: {
        as_of?: string;
        calendar_id: string;
        name: string;
        problem?: string;
        skipped: string[];
        writable: boolean;
      }[];
      events: {
        all_day: boolean;
        can_move: boolean;
        end: string;
        event_id: string;
        flexibility: 'protected' | 'fixed' | 'movable';
        people: string[];
        place?: string;
        start: string;
        title: string;
        when: string;
      }[];
      simulated: boolean;
      speech: string;
      truncated: boolean;
    };
  };
  get_call_log: {
    args: {
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      calls: {
        arguments: string;
        at: string;
        by: string;
        duration_ms: number;
        id: number;
        ok: boolean;
        result: string;
        tool: string;
        truncated: boolean;
      }[];
      speech: string;
    };
  };
  get_delivery_status: {
    args: {
      delay_minutes?: number;
      detail?: boolean;
      event?: string;
    };
    result: {
      abridged?: boolean;
      blockers: {
        reason: string;
        service: 'calendar' | 'messages' | 'travel' | 'flights' | 'deliveries' | 'rides';
      }[];
      delay_minutes: number;
      deliveries: {
        all_day: boolean;
        can_move: boolean;
        end: string;
        event_id: string;
        flexibility: 'protected' | 'fixed' | 'movable';
        people: string[];
        place?: string;
        start: string;
        title: string;
        when: string;
      }[];
      disruption?: {
        age_minutes: number;
        delay_minutes: number;
        kind:
          | 'commute_delay'
          | 'flight_delayed'
          | 'flight_cancelled'
          | 'delivery_late'
          | 'meeting_overrun'
          | 'cannot_make';
        source: string;
        summary: string;
        who: string;
      };
      readings: {
        age_minutes: number;
        as_of: string;
        late_minutes: number;
        read_at: string;
        source: string;
        status: string;
        what: string;
      }[];
      simulated: boolean;
      speech: string;
    };
  };
  get_household: {
    args: {
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      cars?: number;
      demo: boolean;
      folders: {
        available: boolean;
        folder_id: string;
        name: string;
        path: string;
        role: 'files' | 'backup';
      }[];
      has_time_zone: boolean;
      locale: string;
      speech: string;
      time_zone: string;
      you: {
        member_id: string;
        name: string;
        role: 'adult' | 'child' | 'screen' | 'helper';
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      };
    };
  };
  get_modules: {
    args: {
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      modules: {
        can_switch: boolean;
        detail: string;
        health: 'ok' | 'simulated' | 'not_set_up' | 'failing' | 'offline';
        kind: 'core' | 'skill' | 'service';
        module: string;
        offline: boolean;
        title: string;
        tools: string[];
      }[];
      speech: string;
    };
  };
  get_page: {
    args: {
      cursor: string;
      detail?: boolean;
      limit?: number;
    };
    result: {
      abridged?: boolean;
      entries: Record<string, unknown>[];
      entries_total: number;
      next_cursor?: string;
      speech: string;
    };
  };
  get_receipt: {
    args: {
      detail?: boolean;
      receipt_id: string;
      wait_ms?: number;
    };
    result: {
      abridged?: boolean;
      approval?: {
        by: string;
        route:
          'not-needed' | 'web' | 'shell' | 'assistant' | 'assistant-confirmed' | 'rule' | 'phone';
        rule?: string;
      };
      demo: boolean;
      duration_ms: number;
      entry: 'run' | 'check' | 'recovery' | 'decline' | 'refusal';
      plan_id?: string;
      planner?: string;
      progress?: {
        done: number;
        message: string;
        total: number;
      };
      proof?: {
        digest: string;
        key_id: string;
        seq: number;
      };
      receipt_id: string;
      recorded_at?: string;
      requested_by: string;
      speech: string;
      started_at: string;
      steps: {
        action: string;
        action_id?: string;
        can_finish: boolean;
        can_undo: boolean;
        evidence: Record<string, unknown>;
        not_proven: string[];
        ok: boolean;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        step: number;
        summary: string;
        undone?: boolean;
        verified: boolean;
      }[];
      tampered?: boolean;
      task: string;
      verdict: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  get_routines: {
    args: {
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      days_off: {
        from: string;
        to: string;
      }[];
      left_out: string[];
      routines: {
        blocks: {
          from?: string;
          resource: string;
          to: string;
        }[];
        days: ('mon' | 'tue' | 'wed' | 'thu' | 'fri' | 'sat' | 'sun')[];
        deadline: string;
        departures?: {
          at: string;
          name: string;
          who: string[];
        }[];
        name: string;
        people: string[];
        start: string;
        stays_in?: boolean;
        tasks: {
          after: string[];
          alternatives: {
            label: string;
            minutes: number;
          }[];
          id: string;
          label: string;
          min_minutes?: number;
          minutes: number;
          optional: boolean;
          others: string[];
          priority: number;
          skippable: boolean;
          uses: string[];
        }[];
        things: string[];
      }[];
      speech: string;
      suggestions: {
        minutes: number;
        reason: string;
        routine: string;
        task: string;
      }[];
      templates: {
        blocks: {
          from?: string;
          resource: string;
          to: string;
        }[];
        days: ('mon' | 'tue' | 'wed' | 'thu' | 'fri' | 'sat' | 'sun')[];
        deadline: string;
        departures?: {
          at: string;
          name: string;
          who: string[];
        }[];
        name: string;
        people: string[];
        start: string;
        stays_in?: boolean;
        tasks: {
          after: string[];
          alternatives: {
            label: string;
            minutes: number;
          }[];
          id: string;
          label: string;
          min_minutes?: number;
          minutes: number;
          optional: boolean;
          others: string[];
          priority: number;
          skippable: boolean;
          uses: string[];
        }[];
        things: string[];
      }[];
      time_zone: string;
      version: number;
    };
  };
  get_today: {
    args: {
      detail?: boolean;
      view?: 'today' | 'tomorrow' | 'week';
    };
    result: {
      abridged?: boolean;
      as_of?: string;
      attention: {
        connection_id?: string;
        kind: 'at_risk' | 'failed' | 'overdue' | 'approval' | 'notice';
        notice_kind?:
          | 'urgent'
          | 'quiet'
          | 'delay'
          | 'approval'
          | 'backup'
          | 'leave'
          | 'calendar'
          | 'week'
          | 'recording';
        page: string;
        plan_id?: string;
        receipt_id?: string;
        text: string;
      }[];
      countdown: boolean;
      date: string;
      demo: boolean;
      departure?: {
        date: string;
        deadline: string;
        headline: string;
        on_time: boolean;
      };
      done: string[];
      events: {
        title: string;
        when: string;
      }[];
      locale: string;
      now: string;
      schedules: {
        last_good?: string;
        next_run: string;
        problem?: string;
        rule_id: string;
        summary: string;
      }[];
      setup: {
        backup: boolean;
        calendar: boolean;
        done: boolean;
        folder: boolean;
        morning: boolean;
        people: boolean;
        phone: boolean;
      };
      speech: string;
      time_zone: string;
    };
  };
  get_travel_status: {
    args: {
      delay_minutes?: number;
      detail?: boolean;
      event?: string;
      kind?:
        | 'commute_delay'
        | 'flight_delayed'
        | 'flight_cancelled'
        | 'delivery_late'
        | 'meeting_overrun'
        | 'cannot_make';
      who?: string;
    };
    result: {
      abridged?: boolean;
      blockers: {
        reason: string;
        service: 'calendar' | 'messages' | 'travel' | 'flights' | 'deliveries' | 'rides';
      }[];
      delay_minutes: number;
      disruption?: {
        age_minutes: number;
        delay_minutes: number;
        kind:
          | 'commute_delay'
          | 'flight_delayed'
          | 'flight_cancelled'
          | 'delivery_late'
          | 'meeting_overrun'
          | 'cannot_make';
        source: string;
        summary: string;
        who: string;
      };
      readings: {
        age_minutes: number;
        as_of: string;
        late_minutes: number;
        read_at: string;
        source: string;
        status: string;
        what: string;
      }[];
      simulated: boolean;
      speech: string;
    };
  };
  get_user_constraints: {
    args: {
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      budget: number;
      contacts: {
        backup: boolean;
        fallback_approved: boolean;
        name: string;
        via: string;
      }[];
      currency: string;
      deadline?: string;
      people: string[];
      priority: 'lower_cost' | 'larger_buffer';
      profile?: {
        answer_minutes: number;
        budget: number;
        currency: string;
        places: {
          address: string;
          latitude?: number;
          link: string;
          longitude?: number;
          name: string;
          phone: string;
        }[];
        priority: 'lower_cost' | 'larger_buffer';
        rides: {
          cost: number;
          link: string;
          minutes?: number;
          name: string;
          phone: string;
          wait_minutes: number;
        }[];
        rules: {
          flexibility?: 'protected' | 'fixed' | 'movable';
          flight: string;
          latest: string;
          match: string;
          needs: string;
          parcel: string;
          people: string[];
          pickup?: boolean;
          place: string;
          tell: string[];
        }[];
        travel_minutes: number;
        trips: {
          from: string;
          minutes: number;
          sensor: string;
          to: string;
          who: string;
        }[];
      };
      protected_plans: {
        all_day: boolean;
        can_move: boolean;
        end: string;
        event_id: string;
        flexibility: 'protected' | 'fixed' | 'movable';
        people: string[];
        place?: string;
        start: string;
        title: string;
        when: string;
      }[];
      speech: string;
    };
  };
  get_week: {
    args: {
      date?: string;
      days?: number;
      detail?: boolean;
      events?: boolean;
    };
    result: {
      abridged?: boolean;
      blind_spots: string[];
      date: string;
      days: {
        date: string;
        events?: {
          all_day: boolean;
          can_move: boolean;
          concerns: string[];
          end: string;
          event_id: string;
          flexibility: 'protected' | 'fixed' | 'movable';
          is_idle: boolean;
          is_taught: boolean;
          people: string[];
          place?: string;
          sense:
            | 'nothing'
            | 'busy'
            | 'pickup'
            | 'drop_off'
            | 'activity'
            | 'care'
            | 'needs_care'
            | 'away'
            | 'sick'
            | 'no_school'
            | 'late_start'
            | 'early_end'
            | 'flight'
            | 'off_work'
            | 'at_home'
            | 'cancelled'
            | 'declined';
          start: string;
          title: string;
          when: string;
        }[];
        people: Record<string, unknown>;
        runs: {
          asks: {
            action_id: string;
            answer: string;
            contact: string;
            plan_id: string;
            state:
              | 'waiting'
              | 'cannot_hear'
              | 'not_sent'
              | 'unclear'
              | 'yes'
              | 'no'
              | 'stood_down'
              | 'outdated'
              | 'assigned';
            via?: string;
            words?: string;
          }[];
          children: string[];
          collected?: {
            action_id: string;
            plan_id: string;
          };
          could: {
            is_adult: boolean;
            name: string;
          }[];
          due: string;
          event_id?: string;
          kind: 'take' | 'fetch' | 'care';
          place?: string;
          problem_id?: string;
          run_id: string;
          status: 'open' | 'asked' | 'named' | 'assigned' | 'agreed' | 'collected';
          summary: string;
          title: string;
          when: string;
          who?: string;
        }[];
        unusual: {
          event_id?: string;
          name: string;
          state: 'usual' | 'away' | 'sick' | 'no_school' | 'late_start' | 'early_end';
          text: string;
        }[];
      }[];
      locale: string;
      people: {
        name: string;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      problems: {
        date: string;
        event_ids: string[];
        events: string[];
        kind: 'nobody_free' | 'clash';
        people: string[];
        problem_id: string;
        run_ids: string[];
        text: string;
      }[];
      questions: {
        event_id: string;
        if_no:
          | 'nothing'
          | 'busy'
          | 'pickup'
          | 'drop_off'
          | 'activity'
          | 'care'
          | 'needs_care'
          | 'away'
          | 'sick'
          | 'no_school'
          | 'late_start'
          | 'early_end'
          | 'flight'
          | 'off_work'
          | 'at_home'
          | 'cancelled'
          | 'declined';
        if_yes:
          | 'nothing'
          | 'busy'
          | 'pickup'
          | 'drop_off'
          | 'activity'
          | 'care'
          | 'needs_care'
          | 'away'
          | 'sick'
          | 'no_school'
          | 'late_start'
          | 'early_end'
          | 'flight'
          | 'off_work'
          | 'at_home'
          | 'cancelled'
          | 'declined';
        question: string;
      }[];
      reminders: {
        at: string;
        reminder_id: string;
        text: string;
        who: string;
      }[];
      simulated: boolean;
      speech: string;
      time_zone: string;
      truncated?: boolean;
    };
  };
  grant_folder: {
    args: {
      detail?: boolean;
      name?: string;
      path: string;
      role?: 'files' | 'backup';
    };
    result: {
      abridged?: boolean;
      cars?: number;
      demo: boolean;
      folders: {
        available: boolean;
        folder_id: string;
        name: string;
        path: string;
        role: 'files' | 'backup';
      }[];
      has_time_zone: boolean;
      locale: string;
      speech: string;
      time_zone: string;
      you: {
        member_id: string;
        name: string;
        role: 'adult' | 'child' | 'screen' | 'helper';
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      };
    };
  };
  grant_recordings: {
    args: {
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      folder: string;
      speech: string;
    };
  };
  ingest_timeline: {
    args: {
      controls?: {
        at: number;
        first: number;
        second?: number;
        status: number;
      }[];
      detail?: boolean;
      frames?: {
        chroma: number[];
        flux?: number;
        level?: number;
        onsets?: number;
        t: number;
      }[];
      jam_id?: string;
      markers?: {
        kind?: 'capture' | 'export';
        t: number;
      }[];
      notes?: {
        channel?: number;
        duration: number;
        pitch: number;
        start: number;
        velocity?: number;
      }[];
      until?: number;
    };
    result: {
      abridged?: boolean;
      created_at: string;
      dated?: boolean;
      duration: number;
      expires_at?: string;
      expiring?: boolean;
      from_keyboard?: boolean;
      guesses: {
        abandon: number;
        approach: number;
        clip: string;
        id: string;
        kind:
          | 'near_miss'
          | 'best_guess'
          | 'ended_in_a_stop'
          | 'led_somewhere_new'
          | 'long_idea'
          | 'last_played'
          | 'passage';
        peak: number;
      }[];
      jam_id: string;
      kind: 'empty' | 'audio' | 'midi' | 'frames';
      made_by: string;
      markers: {
        kind: 'capture' | 'export';
        t: number;
      }[];
      moments: {
        download_url: string;
        from: number;
        missing?: boolean;
        name: string;
        path?: string;
        to: number;
      }[];
      name: string;
      near_misses: {
        abandon: number;
        approach: number;
        clip: string;
        graph: {
          edges: {
            from: string;
            to: string;
            why: string;
          }[];
          nodes: {
            at: number;
            commitment: number;
            id: string;
            label: string;
            novelty: number;
            repetition: number;
          }[];
        };
        id: string;
        kind:
          | 'near_miss'
          | 'best_guess'
          | 'ended_in_a_stop'
          | 'led_somewhere_new'
          | 'long_idea'
          | 'last_played'
          | 'passage';
        peak: number;
        safe_loop: number;
        score: number;
      }[];
      saved?: boolean;
      simulated: boolean;
      speech: string;
      state: 'recording' | 'stopped' | 'expired' | 'deleted';
      takes: {
        from: number;
        id: string;
        key?: string;
        tempo?: number;
        to: number;
      }[];
      unexported_marks: number;
      warning?: string;
    };
  };
  list_near_misses: {
    args: {
      detail?: boolean;
      jam_id?: string;
    };
    result: {
      abridged?: boolean;
      duration: number;
      guesses: {
        abandon: number;
        approach: number;
        clip: string;
        id: string;
        kind:
          | 'near_miss'
          | 'best_guess'
          | 'ended_in_a_stop'
          | 'led_somewhere_new'
          | 'long_idea'
          | 'last_played'
          | 'passage';
        peak: number;
      }[];
      jam_id: string;
      near_misses: {
        abandon: number;
        approach: number;
        clip: string;
        graph: {
          edges: {
            from: string;
            to: string;
            why: string;
          }[];
          nodes: {
            at: number;
            commitment: number;
            id: string;
            label: string;
            novelty: number;
            repetition: number;
          }[];
        };
        id: string;
        kind:
          | 'near_miss'
          | 'best_guess'
          | 'ended_in_a_stop'
          | 'led_somewhere_new'
          | 'long_idea'
          | 'last_played'
          | 'passage';
        peak: number;
        safe_loop: number;
        score: number;
      }[];
      pending?: boolean;
      selected?: string;
      simulated: boolean;
      speech: string;
      warning?: string;
    };
  };
  list_plans: {
    args: {
      detail?: boolean;
      plan_id?: string;
    };
    result: {
      abridged?: boolean;
      plans: {
        actions: {
          action: string;
          action_id: string;
          expires_at: string;
          note?: string;
          preview: Record<string, unknown>;
          receipt_id?: string;
          rule?: string;
          status:
            | 'proposed'
            | 'approved'
            | 'executing'
            | 'executed'
            | 'verified'
            | 'unverified'
            | 'waiting'
            | 'failed'
            | 'interrupted'
            | 'stale'
            | 'declined';
          summary: string;
          undone?: boolean;
        }[];
        plan_id: string;
        proposed_at: string;
        proposed_by: string;
        review_url: string;
        task: string;
      }[];
      speech: string;
      truncated?: boolean;
    };
  };
  list_receipts: {
    args: {
      before?: string;
      detail?: boolean;
      limit?: number;
      search?: string;
      verdict?: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
    result: {
      abridged?: boolean;
      next_before?: string;
      receipts: {
        approval?: {
          by: string;
          route:
            'not-needed' | 'web' | 'shell' | 'assistant' | 'assistant-confirmed' | 'rule' | 'phone';
          rule?: string;
        };
        demo: boolean;
        duration_ms: number;
        entry: 'run' | 'check' | 'recovery' | 'decline' | 'refusal';
        plan_id?: string;
        planner?: string;
        progress?: {
          done: number;
          message: string;
          total: number;
        };
        proof?: {
          digest: string;
          key_id: string;
          seq: number;
        };
        receipt_id: string;
        recorded_at?: string;
        requested_by: string;
        speech: string;
        started_at: string;
        steps: {
          action: string;
          action_id?: string;
          can_finish: boolean;
          can_undo: boolean;
          evidence: Record<string, unknown>;
          not_proven: string[];
          ok: boolean;
          status:
            | 'proposed'
            | 'approved'
            | 'executing'
            | 'executed'
            | 'verified'
            | 'unverified'
            | 'waiting'
            | 'failed'
            | 'interrupted'
            | 'stale'
            | 'declined';
          step: number;
          summary: string;
          undone?: boolean;
          verified: boolean;
        }[];
        tampered?: boolean;
        task: string;
        verdict: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
      }[];
      speech: string;
    };
  };
  listen_to_keyboard: {
    args: {
      detail?: boolean;
      on?: boolean;
      player?: string;
    };
    result: {
      abridged?: boolean;
      actions?: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      listening: {
        given_by?: string;
        jam_id?: string;
        keyboards: string[];
        on: boolean;
        player?: string;
        problem?: string;
        since?: string;
      };
      plan_id?: string;
      proposed_at?: string;
      proposed_by?: string;
      receipt_id?: string;
      review_url?: string;
      speech: string;
      task?: string;
      verdict?: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  prepare_recovery_context: {
    args: {
      budget?: number;
      clear?: boolean;
      deadline?: string;
      delay_minutes?: number;
      detail?: boolean;
      event?: string;
      kind?:
        | 'commute_delay'
        | 'flight_delayed'
        | 'flight_cancelled'
        | 'delivery_late'
        | 'meeting_overrun'
        | 'cannot_make';
      let_go?: string[];
      offers?: {
        arrival: string;
        cost?: number;
        label: string;
        link?: string;
        phone?: string;
      }[];
      priority?: 'lower_cost' | 'larger_buffer';
      request?: string;
      until?: string;
      who?: string;
    };
    result: {
      abridged?: boolean;
      blockers: {
        reason: string;
        service: 'calendar' | 'messages' | 'travel' | 'flights' | 'deliveries' | 'rides';
      }[];
      budget: number;
      covers: {
        asks: {
          action_id: string;
          answer: string;
          contact: string;
          plan_id: string;
          state:
            | 'waiting'
            | 'cannot_hear'
            | 'not_sent'
            | 'unclear'
            | 'yes'
            | 'no'
            | 'stood_down'
            | 'outdated'
            | 'assigned';
          via?: string;
          words?: string;
        }[];
        collected?: {
          action_id: string;
          plan_id: string;
        };
        due: string;
        due_at: string;
        event_id: string;
        status: 'asked' | 'covered' | 'uncovered' | 'collected';
        summary: string;
        title: string;
      }[];
      currency: string;
      date: string;
      deadline?: string;
      disruption?: {
        age_minutes: number;
        delay_minutes: number;
        kind:
          | 'commute_delay'
          | 'flight_delayed'
          | 'flight_cancelled'
          | 'delivery_late'
          | 'meeting_overrun'
          | 'cannot_make';
        source: string;
        summary: string;
        who: string;
      };
      disruptions: {
        age_minutes: number;
        delay_minutes: number;
        kind:
          | 'commute_delay'
          | 'flight_delayed'
          | 'flight_cancelled'
          | 'delivery_late'
          | 'meeting_overrun'
          | 'cannot_make';
        source: string;
        summary: string;
        who: string;
      }[];
      events: {
        all_day: boolean;
        can_move: boolean;
        end: string;
        event_id: string;
        flexibility: 'protected' | 'fixed' | 'movable';
        people: string[];
        place?: string;
        start: string;
        title: string;
        when: string;
      }[];
      fault?: 'none' | 'provider_fails' | 'read_back_fails' | 'contact_declines' | 'contact_silent';
      impact: {
        edges: {
          from: string;
          source: string;
          to: string;
          why: string;
        }[];
        nodes: {
          depth: number;
          flexibility?: 'protected' | 'fixed' | 'movable';
          id: string;
          kind: string;
          late_minutes?: number;
          people: string[];
          start?: string;
          start_at?: string;
          title: string;
        }[];
      };
      locale: string;
      notices: {
        at: string;
        text: string;
        told_at: string;
      }[];
      now: string;
      offers: {
        arrival: string;
        cost: number;
        label: string;
        link: string;
        phone: string;
      }[];
      options: {
        arrival: string;
        arrival_at?: string;
        buffer_minutes: number;
        cost: number;
        eligible: boolean;
        kind: 'hand_over' | 'ride' | 'rebook' | 'move' | 'tell';
        label: string;
        option_id: string;
        reason?: string;
        recommended: boolean;
        service: 'calendar' | 'messages' | 'travel' | 'flights' | 'deliveries' | 'rides';
        service_up: boolean;
        steps: string[];
      }[];
      plans: {
        actions: {
          action: string;
          action_id: string;
          expires_at: string;
          note?: string;
          preview: Record<string, unknown>;
          receipt_id?: string;
          rule?: string;
          status:
            | 'proposed'
            | 'approved'
            | 'executing'
            | 'executed'
            | 'verified'
            | 'unverified'
            | 'waiting'
            | 'failed'
            | 'interrupted'
            | 'stale'
            | 'declined';
          summary: string;
          undone?: boolean;
        }[];
        plan_id: string;
        proposed_at: string;
        proposed_by: string;
        review_url: string;
        task: string;
      }[];
      priority: 'lower_cost' | 'larger_buffer';
      recommendation?: {
        option_id: string;
        trade?: string;
        why: string;
      };
      scenario?:
        | 'pickup_at_risk'
        | 'flight_delayed'
        | 'flight_cancelled'
        | 'delivery_late'
        | 'meeting_overrun';
      scenarios?: {
        request: string;
        scenario:
          | 'pickup_at_risk'
          | 'flight_delayed'
          | 'flight_cancelled'
          | 'delivery_late'
          | 'meeting_overrun';
        title: string;
      }[];
      simulated: boolean;
      speech: string;
      time_zone: string;
    };
  };
  preview_removal: {
    args: {
      detail?: boolean;
      member_id: string;
    };
    result: {
      abridged?: boolean;
      goes: string[];
      speech: string;
    };
  };
  propose_recovery_plan: {
    args: {
      detail?: boolean;
      option_id?: string;
    };
    result: {
      abridged?: boolean;
      actions?: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      blockers: {
        reason: string;
        service: 'calendar' | 'messages' | 'travel' | 'flights' | 'deliveries' | 'rides';
      }[];
      option_id?: string;
      plan_id?: string;
      proposed_at?: string;
      proposed_by?: string;
      review_url?: string;
      speech: string;
      task?: string;
    };
  };
  read_departure: {
    args: {
      date?: string;
      detail?: boolean;
      now?: string;
      routine?: string;
      wait_ms?: number;
    };
    result: {
      abridged?: boolean;
      absent?: string[];
      asks?: {
        about: 'progress';
        tasks: string[];
      };
      board?: {
        next?: {
          end: string;
          minutes: number;
          offset: number;
          start: string;
          task: string;
        };
        now?: {
          end: string;
          minutes: number;
          offset: number;
          start: string;
          task: string;
        };
        person: string;
      }[];
      buffer_minutes?: number;
      conflict?: string[];
      conflict_is_minimal?: boolean;
      crux?: {
        busy: string[];
        free: number;
        from: number;
        kind: 'past_deadline' | 'tangle' | 'squeeze';
        needed: number;
        resource: string;
        shared: string[];
        tasks: string[];
        until: number;
      };
      date?: string;
      deadline?: string;
      deadline_at?: string;
      demo: boolean;
      departures?: {
        at: string;
        at_instant: string;
        buffer_minutes: number;
        left: boolean;
        name: string;
        who: string[];
      }[];
      earliest_departure?: string;
      explanation?: string;
      finish?: string;
      fragile?: boolean;
      gone?: string[];
      has_morning: boolean;
      headline?: string;
      id?: string;
      jobs_left?: {
        label: string;
        offer_to: string;
        task: string;
        was: string;
      }[];
      late_departures?: {
        at: string;
        name: string;
        who: string[];
      }[];
      late_schedule?: {
        end: string;
        minutes: number;
        offset: number;
        start: string;
        task: string;
      }[];
      latest_start?: string;
      left_out?: string[];
      locale: string;
      minutes_in?: number;
      minutes_left?: number;
      most_at_risk?: string;
      not_reported?: string[];
      now?: string;
      now_at?: string;
      on_time_chance?: number;
      priority?: number;
      proved?: ('priority' | 'finish' | 'start_sum')[];
      ran_over?: string;
      refining?: boolean;
      rescue?: {
        buffer_minutes: number;
        edit: {
          label?: string;
          minutes?: number;
          person?: string;
          skip?: boolean;
          task: string;
        };
      };
      revision?: number;
      routine?: {
        blocks: {
          from?: string;
          resource: string;
          to: string;
        }[];
        deadline: string;
        departures?: {
          at: string;
          name: string;
          who: string[];
        }[];
        id: string;
        now: string;
        people?: string[];
        resources: string[];
        tasks: {
          after: string[];
          alternatives: {
            label: string;
            minutes: number;
          }[];
          assumed: boolean;
          done: boolean;
          id: string;
          label: string;
          min_minutes?: number;
          minutes: number;
          optional: boolean;
          others: string[];
          priority: number;
          skippable: boolean;
          skipped: boolean;
          under_way: boolean;
          uses: string[];
        }[];
      };
      routines?: string[];
      schedule?: {
        end: string;
        minutes: number;
        offset: number;
        start: string;
        task: string;
      }[];
      solve_ms?: number;
      speech: string;
      start_sum?: number;
      status?: 'OPTIMAL' | 'FEASIBLE' | 'INFEASIBLE' | 'UNKNOWN';
      stays_in?: boolean;
      time_zone: string;
      way_out?: string;
      what_if: boolean;
    };
  };
  recovery_choices: {
    args: {
      date?: string;
      detail?: boolean;
      routine?: string;
    };
    result: {
      abridged?: boolean;
      choices: {
        buffer_minutes: number;
        changes: {
          deadline?: string;
          departures?: {
            at: string;
            name: string;
            who: string[];
          }[];
          edits?: {
            label?: string;
            minutes?: number;
            person?: string;
            skip?: boolean;
            task: string;
          }[];
          start?: string;
        };
        costs: {
          kind: 'less_time' | 'takes_on' | 'goes_without' | 'starts_earlier' | 'leaves_late';
          minutes: number;
          task?: string;
          what: string;
          who: string;
        }[];
        finish: string;
        fragile: boolean;
        kind:
          | 'alternative'
          | 'shorten'
          | 'hand_over'
          | 'skip'
          | 'several'
          | 'start_earlier'
          | 'leave_later';
        label: string;
        on_time: boolean;
        on_time_chance: number;
        proved: boolean;
        schedule: {
          end: string;
          minutes: number;
          offset: number;
          start: string;
          task: string;
        }[];
      }[];
      deadline: string;
      now: string;
      revision: number;
      speech: string;
      status: 'OPTIMAL' | 'FEASIBLE' | 'INFEASIBLE' | 'UNKNOWN';
    };
  };
  remove_member: {
    args: {
      detail?: boolean;
      member_id: string;
    };
    result: {
      abridged?: boolean;
      credentials: {
        cost_cap_cents: number;
        created_at: string;
        credential_id: string;
        current: boolean;
        cuts_off?: string;
        demo: boolean;
        has_pin: boolean;
        kind: 'token' | 'browser' | 'link';
        last_used_at?: string;
        member: string;
        member_id: string;
        name: string;
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      }[];
      helpers: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      members: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      rules: {
        made_at: string;
        made_by: string;
        rule_id: string;
        summary: string;
      }[];
      speech: string;
      web_hosts: string[];
    };
  };
  rename_credential: {
    args: {
      credential_id: string;
      detail?: boolean;
      name: string;
    };
    result: {
      abridged?: boolean;
      credentials: {
        cost_cap_cents: number;
        created_at: string;
        credential_id: string;
        current: boolean;
        cuts_off?: string;
        demo: boolean;
        has_pin: boolean;
        kind: 'token' | 'browser' | 'link';
        last_used_at?: string;
        member: string;
        member_id: string;
        name: string;
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      }[];
      helpers: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      members: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      rules: {
        made_at: string;
        made_by: string;
        rule_id: string;
        summary: string;
      }[];
      speech: string;
      web_hosts: string[];
    };
  };
  rename_member: {
    args: {
      detail?: boolean;
      member_id: string;
      name: string;
    };
    result: {
      abridged?: boolean;
      credentials: {
        cost_cap_cents: number;
        created_at: string;
        credential_id: string;
        current: boolean;
        cuts_off?: string;
        demo: boolean;
        has_pin: boolean;
        kind: 'token' | 'browser' | 'link';
        last_used_at?: string;
        member: string;
        member_id: string;
        name: string;
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      }[];
      helpers: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      members: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      rules: {
        made_at: string;
        made_by: string;
        rule_id: string;
        summary: string;
      }[];
      speech: string;
      web_hosts: string[];
    };
  };
  report_outcome: {
    args: {
      action_id?: string;
      detail?: boolean;
      event_id?: string;
      outcome: 'done' | 'not_done' | 'collected';
      pin?: string;
      plan_id?: string;
    };
    result: {
      abridged?: boolean;
      action_id?: string;
      plan_id?: string;
      receipt_id?: string;
      speech: string;
      verdict?: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  reset_demo_scenario: {
    args: {
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      speech: string;
    };
  };
  resume_near_miss: {
    args: {
      detail?: boolean;
      jam_id?: string;
      near_miss_id?: string;
      next?: boolean;
    };
    result: {
      abridged?: boolean;
      cue: {
        at_ms: number;
        cue_id: string;
        from: number;
        jam_id: string;
        loop: boolean;
        to: number;
      };
      jam_id: string;
      near_miss: {
        abandon: number;
        approach: number;
        clip: string;
        graph: {
          edges: {
            from: string;
            to: string;
            why: string;
          }[];
          nodes: {
            at: number;
            commitment: number;
            id: string;
            label: string;
            novelty: number;
            repetition: number;
          }[];
        };
        id: string;
        kind:
          | 'near_miss'
          | 'best_guess'
          | 'ended_in_a_stop'
          | 'led_somewhere_new'
          | 'long_idea'
          | 'last_played'
          | 'passage';
        peak: number;
        safe_loop: number;
        score: number;
      };
      simulated: boolean;
      speech: string;
    };
  };
  revoke_credential: {
    args: {
      credential_id: string;
      detail?: boolean;
      keep_notifications?: boolean;
    };
    result: {
      abridged?: boolean;
      credentials: {
        cost_cap_cents: number;
        created_at: string;
        credential_id: string;
        current: boolean;
        cuts_off?: string;
        demo: boolean;
        has_pin: boolean;
        kind: 'token' | 'browser' | 'link';
        last_used_at?: string;
        member: string;
        member_id: string;
        name: string;
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      }[];
      helpers: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      members: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      rules: {
        made_at: string;
        made_by: string;
        rule_id: string;
        summary: string;
      }[];
      speech: string;
      web_hosts: string[];
    };
  };
  revoke_folder: {
    args: {
      detail?: boolean;
      folder_id: string;
    };
    result: {
      abridged?: boolean;
      cars?: number;
      demo: boolean;
      folders: {
        available: boolean;
        folder_id: string;
        name: string;
        path: string;
        role: 'files' | 'backup';
      }[];
      has_time_zone: boolean;
      locale: string;
      speech: string;
      time_zone: string;
      you: {
        member_id: string;
        name: string;
        role: 'adult' | 'child' | 'screen' | 'helper';
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      };
    };
  };
  revoke_rule: {
    args: {
      detail?: boolean;
      rule_id: string;
    };
    result: {
      abridged?: boolean;
      credentials: {
        cost_cap_cents: number;
        created_at: string;
        credential_id: string;
        current: boolean;
        cuts_off?: string;
        demo: boolean;
        has_pin: boolean;
        kind: 'token' | 'browser' | 'link';
        last_used_at?: string;
        member: string;
        member_id: string;
        name: string;
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      }[];
      helpers: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      members: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      rules: {
        made_at: string;
        made_by: string;
        rule_id: string;
        summary: string;
      }[];
      speech: string;
      web_hosts: string[];
    };
  };
  run_task: {
    args: {
      at?: string;
      detail?: boolean;
      every?: 'night' | 'week';
      on?: ('sun' | 'mon' | 'tue' | 'wed' | 'thu' | 'fri' | 'sat')[];
      steps?: {
        action:
          | 'file_backup'
          | 'file_restore'
          | 'file_organize'
          | 'dir_snapshot'
          | 'web_check'
          | 'sys_check'
          | 'check_backup'
          | 'thin_backup'
          | 'forget_backup'
          | 'find_duplicates';
        args?: Record<string, unknown>;
      }[];
      task: string;
      wait_ms?: number;
    };
    result: {
      abridged?: boolean;
      actions?: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      approval?: {
        by: string;
        route:
          'not-needed' | 'web' | 'shell' | 'assistant' | 'assistant-confirmed' | 'rule' | 'phone';
        rule?: string;
      };
      demo?: boolean;
      duration_ms?: number;
      entry?: 'run' | 'check' | 'recovery' | 'decline' | 'refusal';
      plan_id?: string;
      planner?: string;
      progress?: {
        done: number;
        message: string;
        total: number;
      };
      proof?: {
        digest: string;
        key_id: string;
        seq: number;
      };
      proposed_at?: string;
      proposed_by?: string;
      receipt_id?: string;
      recorded_at?: string;
      requested_by?: string;
      review_url?: string;
      speech: string;
      started_at?: string;
      steps?: {
        action: string;
        action_id?: string;
        can_finish: boolean;
        can_undo: boolean;
        evidence: Record<string, unknown>;
        not_proven: string[];
        ok: boolean;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        step: number;
        summary: string;
        undone?: boolean;
        verified: boolean;
      }[];
      tampered?: boolean;
      task?: string;
      verdict?: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  search_jams: {
    args: {
      detail?: boolean;
      find?: 'takes' | 'similar' | 'recurring';
      from?: string;
      jam_id?: string;
      key?: string;
      limit?: number;
      max_tempo?: number;
      min_tempo?: number;
      near_miss_id?: string;
      player?: string;
      select?: boolean;
      tempo?: number;
      to?: string;
    };
    result: {
      abridged?: boolean;
      pending?: number;
      results: {
        clip: string;
        date: string;
        days?: number;
        from: number;
        id: string;
        jam_id: string;
        key?: string;
        likeness?: number;
        name: string;
        playings?: {
          date: string;
          from: number;
          id: string;
          jam_id: string;
          to: number;
        }[];
        simulated?: boolean;
        tempo?: number;
        to: number;
        transposed?: number;
      }[];
      speech: string;
      total: number;
      truncated?: boolean;
    };
  };
  session_summary: {
    args: {
      detail?: boolean;
      jam_id?: string;
    };
    result: {
      abridged?: boolean;
      created_at: string;
      dated?: boolean;
      duration: number;
      expires_at?: string;
      expiring?: boolean;
      from_keyboard?: boolean;
      guesses: {
        abandon: number;
        approach: number;
        clip: string;
        id: string;
        kind:
          | 'near_miss'
          | 'best_guess'
          | 'ended_in_a_stop'
          | 'led_somewhere_new'
          | 'long_idea'
          | 'last_played'
          | 'passage';
        peak: number;
      }[];
      jam_id: string;
      kind: 'empty' | 'audio' | 'midi' | 'frames';
      made_by: string;
      markers: {
        kind: 'capture' | 'export';
        t: number;
      }[];
      moments: {
        download_url: string;
        from: number;
        missing?: boolean;
        name: string;
        path?: string;
        to: number;
      }[];
      name: string;
      near_misses: {
        abandon: number;
        approach: number;
        clip: string;
        graph: {
          edges: {
            from: string;
            to: string;
            why: string;
          }[];
          nodes: {
            at: number;
            commitment: number;
            id: string;
            label: string;
            novelty: number;
            repetition: number;
          }[];
        };
        id: string;
        kind:
          | 'near_miss'
          | 'best_guess'
          | 'ended_in_a_stop'
          | 'led_somewhere_new'
          | 'long_idea'
          | 'last_played'
          | 'passage';
        peak: number;
        safe_loop: number;
        score: number;
      }[];
      saved?: boolean;
      simulated: boolean;
      speech: string;
      state: 'recording' | 'stopped' | 'expired' | 'deleted';
      takes: {
        from: number;
        id: string;
        key?: string;
        tempo?: number;
        to: number;
      }[];
      unexported_marks: number;
      warning?: string;
    };
  };
  set_demo_scenario: {
    args: {
      detail?: boolean;
      fault?: 'none' | 'provider_fails' | 'read_back_fails' | 'contact_declines' | 'contact_silent';
      scenario:
        | 'pickup_at_risk'
        | 'flight_delayed'
        | 'flight_cancelled'
        | 'delivery_late'
        | 'meeting_overrun';
    };
    result: {
      abridged?: boolean;
      request: string;
      scenario:
        | 'pickup_at_risk'
        | 'flight_delayed'
        | 'flight_cancelled'
        | 'delivery_late'
        | 'meeting_overrun';
      speech: string;
      title: string;
    };
  };
  set_household: {
    args: {
      cars?: number;
      detail?: boolean;
      locale?: string;
    };
    result: {
      abridged?: boolean;
      cars?: number;
      demo: boolean;
      folders: {
        available: boolean;
        folder_id: string;
        name: string;
        path: string;
        role: 'files' | 'backup';
      }[];
      has_time_zone: boolean;
      locale: string;
      speech: string;
      time_zone: string;
      you: {
        member_id: string;
        name: string;
        role: 'adult' | 'child' | 'screen' | 'helper';
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      };
    };
  };
  set_jam_retention: {
    args: {
      days: number;
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      days: number;
      folder: string;
      speech: string;
    };
  };
  set_module_offline: {
    args: {
      detail?: boolean;
      module: string;
      offline: boolean;
    };
    result: {
      abridged?: boolean;
      modules: {
        can_switch: boolean;
        detail: string;
        health: 'ok' | 'simulated' | 'not_set_up' | 'failing' | 'offline';
        kind: 'core' | 'skill' | 'service';
        module: string;
        offline: boolean;
        title: string;
        tools: string[];
      }[];
      speech: string;
    };
  };
  set_preferences: {
    args: {
      countdown?: boolean;
      daily_pushes?: number;
      detail?: boolean;
      follow_calendar?: boolean;
      muted?: (
        | 'urgent'
        | 'quiet'
        | 'delay'
        | 'approval'
        | 'backup'
        | 'leave'
        | 'calendar'
        | 'week'
        | 'recording'
      )[];
      quiet_from?: string;
      quiet_until?: string;
      setup_done?: boolean;
    };
    result: {
      abridged?: boolean;
      countdown: boolean;
      daily_pushes: number;
      follow_calendar: boolean;
      muted: (
        | 'urgent'
        | 'quiet'
        | 'delay'
        | 'approval'
        | 'backup'
        | 'leave'
        | 'calendar'
        | 'week'
        | 'recording'
      )[];
      notice_kinds: {
        kind:
          | 'urgent'
          | 'quiet'
          | 'delay'
          | 'approval'
          | 'backup'
          | 'leave'
          | 'calendar'
          | 'week'
          | 'recording';
        title: string;
      }[];
      quiet_from: string;
      quiet_until: string;
      setup_done: boolean;
      speech: string;
    };
  };
  set_recovery_profile: {
    args: {
      detail?: boolean;
      profile: {
        answer_minutes?: number;
        budget?: number;
        currency?: string;
        places?: {
          address?: string;
          latitude?: number;
          link?: string;
          longitude?: number;
          name: string;
          phone?: string;
        }[];
        priority?: 'lower_cost' | 'larger_buffer';
        rides?: {
          cost?: number;
          link?: string;
          minutes?: number;
          name: string;
          phone?: string;
          wait_minutes: number;
        }[];
        rules?: {
          flexibility?: 'protected' | 'fixed' | 'movable';
          flight?: string;
          latest?: string;
          match: string;
          needs?: string;
          parcel?: string;
          people?: string[];
          pickup?: boolean;
          place?: string;
          tell?: string[];
        }[];
        travel_minutes?: number;
        trips?: {
          from?: string;
          minutes: number;
          sensor?: string;
          to: string;
          who?: string;
        }[];
      };
    };
    result: {
      abridged?: boolean;
      budget: number;
      contacts: {
        backup: boolean;
        fallback_approved: boolean;
        name: string;
        via: string;
      }[];
      currency: string;
      deadline?: string;
      people: string[];
      priority: 'lower_cost' | 'larger_buffer';
      profile?: {
        answer_minutes: number;
        budget: number;
        currency: string;
        places: {
          address: string;
          latitude?: number;
          link: string;
          longitude?: number;
          name: string;
          phone: string;
        }[];
        priority: 'lower_cost' | 'larger_buffer';
        rides: {
          cost: number;
          link: string;
          minutes?: number;
          name: string;
          phone: string;
          wait_minutes: number;
        }[];
        rules: {
          flexibility?: 'protected' | 'fixed' | 'movable';
          flight: string;
          latest: string;
          match: string;
          needs: string;
          parcel: string;
          people: string[];
          pickup?: boolean;
          place: string;
          tell: string[];
        }[];
        travel_minutes: number;
        trips: {
          from: string;
          minutes: number;
          sensor: string;
          to: string;
          who: string;
        }[];
      };
      protected_plans: {
        all_day: boolean;
        can_move: boolean;
        end: string;
        event_id: string;
        flexibility: 'protected' | 'fixed' | 'movable';
        people: string[];
        place?: string;
        start: string;
        title: string;
        when: string;
      }[];
      speech: string;
    };
  };
  set_web_hosts: {
    args: {
      detail?: boolean;
      hosts: string[];
    };
    result: {
      abridged?: boolean;
      credentials: {
        cost_cap_cents: number;
        created_at: string;
        credential_id: string;
        current: boolean;
        cuts_off?: string;
        demo: boolean;
        has_pin: boolean;
        kind: 'token' | 'browser' | 'link';
        last_used_at?: string;
        member: string;
        member_id: string;
        name: string;
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      }[];
      helpers: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      members: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      rules: {
        made_at: string;
        made_by: string;
        rule_id: string;
        summary: string;
      }[];
      speech: string;
      web_hosts: string[];
    };
  };
  start_session: {
    args: {
      consent: boolean;
      detail?: boolean;
      fixture?: 'neon-corridor' | 'porch-light' | 'night-bus';
      jam_id?: string;
      name?: string;
      path?: string;
      played?: string;
    };
    result: {
      abridged?: boolean;
      created_at: string;
      dated?: boolean;
      duration: number;
      expires_at?: string;
      expiring?: boolean;
      from_keyboard?: boolean;
      jam_id: string;
      kind: 'empty' | 'audio' | 'midi' | 'frames';
      made_by: string;
      name: string;
      saved?: boolean;
      simulated: boolean;
      speech: string;
      state: 'recording' | 'stopped' | 'expired' | 'deleted';
      warning?: string;
    };
  };
  stop_work: {
    args: {
      detail?: boolean;
      receipt_id: string;
      wait_ms?: number;
    };
    result: {
      abridged?: boolean;
      approval?: {
        by: string;
        route:
          'not-needed' | 'web' | 'shell' | 'assistant' | 'assistant-confirmed' | 'rule' | 'phone';
        rule?: string;
      };
      demo: boolean;
      duration_ms: number;
      entry: 'run' | 'check' | 'recovery' | 'decline' | 'refusal';
      plan_id?: string;
      planner?: string;
      progress?: {
        done: number;
        message: string;
        total: number;
      };
      proof?: {
        digest: string;
        key_id: string;
        seq: number;
      };
      receipt_id: string;
      recorded_at?: string;
      requested_by: string;
      speech: string;
      started_at: string;
      steps: {
        action: string;
        action_id?: string;
        can_finish: boolean;
        can_undo: boolean;
        evidence: Record<string, unknown>;
        not_proven: string[];
        ok: boolean;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        step: number;
        summary: string;
        undone?: boolean;
        verified: boolean;
      }[];
      tampered?: boolean;
      task: string;
      verdict: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  undo_action: {
    args: {
      action_id?: string;
      detail?: boolean;
      kind?: string;
      plan_id?: string;
    };
    result: {
      abridged?: boolean;
      actions?: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      approval?: {
        by: string;
        route:
          'not-needed' | 'web' | 'shell' | 'assistant' | 'assistant-confirmed' | 'rule' | 'phone';
        rule?: string;
      };
      demo?: boolean;
      duration_ms?: number;
      entry?: 'run' | 'check' | 'recovery' | 'decline' | 'refusal';
      plan_id?: string;
      planner?: string;
      progress?: {
        done: number;
        message: string;
        total: number;
      };
      proof?: {
        digest: string;
        key_id: string;
        seq: number;
      };
      proposed_at?: string;
      proposed_by?: string;
      receipt_id?: string;
      recorded_at?: string;
      requested_by?: string;
      review_url?: string;
      speech: string;
      started_at?: string;
      steps?: {
        action: string;
        action_id?: string;
        can_finish: boolean;
        can_undo: boolean;
        evidence: Record<string, unknown>;
        not_proven: string[];
        ok: boolean;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        step: number;
        summary: string;
        undone?: boolean;
        verified: boolean;
      }[];
      tampered?: boolean;
      task?: string;
      verdict?: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  update_member: {
    args: {
      age?: number;
      also?: string[];
      clear_age?: boolean;
      detail?: boolean;
      member_id: string;
    };
    result: {
      abridged?: boolean;
      credentials: {
        cost_cap_cents: number;
        created_at: string;
        credential_id: string;
        current: boolean;
        cuts_off?: string;
        demo: boolean;
        has_pin: boolean;
        kind: 'token' | 'browser' | 'link';
        last_used_at?: string;
        member: string;
        member_id: string;
        name: string;
        scopes: ('read' | 'report' | 'propose' | 'approve' | 'admin')[];
      }[];
      helpers: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      members: {
        age?: number;
        also: string[];
        member_id: string;
        name: string;
        owner: boolean;
        role: 'adult' | 'child' | 'screen' | 'helper';
      }[];
      rules: {
        made_at: string;
        made_by: string;
        rule_id: string;
        summary: string;
      }[];
      speech: string;
      web_hosts: string[];
    };
  };
  verify_action_status: {
    args: {
      action_id: string;
      detail?: boolean;
      plan_id: string;
      wait_ms?: number;
    };
    result: {
      abridged?: boolean;
      actions: {
        action: string;
        action_id: string;
        expires_at: string;
        note?: string;
        preview: Record<string, unknown>;
        receipt_id?: string;
        rule?: string;
        status:
          | 'proposed'
          | 'approved'
          | 'executing'
          | 'executed'
          | 'verified'
          | 'unverified'
          | 'waiting'
          | 'failed'
          | 'interrupted'
          | 'stale'
          | 'declined';
        summary: string;
        undone?: boolean;
      }[];
      plan_id: string;
      proposed_at: string;
      proposed_by: string;
      receipt_id?: string;
      review_url: string;
      speech: string;
      task: string;
      verdict?: 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
    };
  };
  verify_receipts: {
    args: {
      detail?: boolean;
    };
    result: {
      abridged?: boolean;
      chain_ok: boolean;
      entries: number;
      evidence_gone: number;
      key_replaced_at?: number[];
      ok: boolean;
      problems: string[];
      speech: string;
    };
  };
}
